#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

// The endpoint picker: its Deployment, Service and permissions, and the InferencePool that names it.
void emit_scheduler(kserve::Context& context, const Service& service);

}  // namespace llmrender::llmisvc
