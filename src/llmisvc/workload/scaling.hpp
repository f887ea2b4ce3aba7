#pragma once

#include "kserve/context.hpp"
#include "llmisvc/workload/roles.hpp"

namespace llmrender::llmisvc {

// The VariantAutoscaling that works out how many replicas the role needs, and the HPA or ScaledObject that acts on it.
void emit_scaling(kserve::Context& context, const Service& service, const Role& role, const Value& workload);

}  // namespace llmrender::llmisvc
