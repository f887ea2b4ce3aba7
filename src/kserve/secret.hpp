#pragma once

#include <string_view>

#include "kserve/context.hpp"

namespace llmrender::kserve {

// A Secret as the API server holds it: `data` decoded, with `stringData` laid over it.
class Secret {
 public:
  explicit Secret(const Value& document) : document_(&document) {}

  const Value& name() const { return (*document_)["metadata"]["name"]; }
  const Value& annotations() const { return (*document_)["metadata"]["annotations"]; }
  bool has(std::string_view key) const;
  // Marked secret; null if absent. Refuses if it is not base64.
  Value read(std::string_view key) const;
  // A variable that refers to `key` without copying it.
  Value reference(std::string_view variable, Value key) const;

 private:
  const Value* document_;
};

// Refuses if there is none.
Secret require_secret(const Context& context, std::string_view namespace_name, const Value& name);

// Says that the value called `what` is written into a pod as it is.
void warn_of_copy(Context& context, const Secret& secret, std::string_view what);

}  // namespace llmrender::kserve
