#pragma once

#include "core/findings.hpp"

namespace llmrender::kserve {

// Checks a model's `confidential` block, and warns if it has no effect on a model at `uri`.
void check_confidential(const Value& confidential, const Value& uri, Findings& findings);

}  // namespace llmrender::kserve
