#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

// Points the rules that a routing group shares at all its members, by weight.
// `admitted` is the service before merging, which is all that KServe sees of a member.
void split_traffic(kserve::Context& context, const Value& admitted, const Service& service, Value& route_spec);

}  // namespace llmrender::llmisvc
