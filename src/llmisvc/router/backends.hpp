#pragma once

#include <vector>

#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

inline constexpr std::string_view pool_kind = "InferencePool";

// The backends of a route that name the service's own InferencePool, as the route preset's do.
std::vector<Value*> own_pool_backends(const Service& service, Value& route_spec);

bool names_pool_in_group(const Value& route_spec, std::string_view group);

}  // namespace llmrender::llmisvc
