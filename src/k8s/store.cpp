#include "k8s/store.hpp"

namespace llmrender::k8s {

Entry::Entry(Tier from, Value document) : tier(from), id(ObjectId::of(document)), document_(std::move(document)) {}

Entry::Entry(Tier from, ObjectId identity, std::function<Value()> load, std::optional<PoolApi> pool_api)
    : tier(from), id(std::move(identity)), only_for(pool_api), load_(std::move(load)) {}

const Value& Entry::document() const {
  if (load_) std::call_once(loaded_, [this] { document_ = load_(); });
  return document_;
}

}  // namespace llmrender::k8s
