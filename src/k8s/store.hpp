#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "llmrender/diagnostic.hpp"
#include "llmrender/options.hpp"
#include "llmrender/value.hpp"

namespace llmrender::k8s {

// Who supplied an object. A later tier hides an earlier one's object of the same name.
enum class Tier : std::uint8_t { builtin, preset, input };

// One manifest, as written. It is loaded when first used, since a run needs few of the presets.
class Entry {
 public:
  Entry(Tier from, Value document);
  Entry(Tier from, ObjectId identity, std::function<Value()> load, std::optional<PoolApi> pool_api = {});

  const Value& document() const;

  const Tier tier;
  const ObjectId id;
  // Set on a built-in that exists once for each pool API.
  const std::optional<PoolApi> only_for;

 private:
  std::function<Value()> load_;
  mutable std::once_flag loaded_;
  mutable Value document_;
};

// Add with `store.emplace_back(tier, ...)`.
using Store = std::deque<Entry>;

}  // namespace llmrender::k8s
