#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

// What the controller fills into a merged spec to join its route, pool, scheduler and pods.
namespace llmrender::llmisvc {

// Before the templates run.
void default_scheduler(Service& service);
// After they have.
void link_router(kserve::Context& context, Service& service);

}  // namespace llmrender::llmisvc
