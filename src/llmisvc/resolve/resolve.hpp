#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

// Lays an admitted service over its presets and baseRefs, runs the templates, and checks the result.
Service resolve(kserve::Context& context, Value admitted);

}  // namespace llmrender::llmisvc
