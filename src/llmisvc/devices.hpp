#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

// Managed Dynamic Resource Allocation, which the `exp-dra-*` annotations ask for.
namespace llmrender::llmisvc {

// Gives every engine pod of the spec a claim on the device.
void claim_devices(Service& service);
void emit_claim_template(kserve::Context& context, const Service& service);

}  // namespace llmrender::llmisvc
