#include "llmisvc/router/backends.hpp"

#include "core/values.hpp"

namespace llmrender::llmisvc {

std::vector<Value*> own_pool_backends(const Service& service, Value& route_spec) {
  const Value name = service.own_pool_name();
  std::vector<Value*> found;
  for (Value& rule : items_under(route_spec, "rules")) {
    for (Value& backend : items_under(rule, "backendRefs")) {
      if (backend["kind"].text() == pool_kind && backend["name"] == name) found.push_back(&backend);
    }
  }
  return found;
}

bool names_pool_in_group(const Value& route_spec, std::string_view group) {
  for (const Value& rule : route_spec["rules"].items()) {
    for (const Value& backend : rule["backendRefs"].items()) {
      if (backend["kind"].text() == pool_kind && backend["group"].text() == group) return true;
    }
  }
  return false;
}

}  // namespace llmrender::llmisvc
