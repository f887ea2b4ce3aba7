#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

// The HTTPRoute, as it stands once the gateway has answered. `admitted` is the service before merging.
void emit_route(kserve::Context& context, const Value& admitted, const Service& service);

}  // namespace llmrender::llmisvc
