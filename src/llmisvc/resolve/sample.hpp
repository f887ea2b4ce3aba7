#pragma once

#include "kserve/context.hpp"

namespace llmrender::llmisvc {

// A decoded service with the same fields set as the one that KServe's webhook tries configs on.
const Value& sample_service(kserve::Context& context);

}  // namespace llmrender::llmisvc
