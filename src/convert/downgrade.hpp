#pragma once

#include "core/findings.hpp"
#include "llmrender/value.hpp"

namespace llmrender::conversion {

// The inverse of `llmisvc::to_v1alpha2`, which admission has no use for. Reports each field that would be lost.
void to_v1alpha1(Value& object, Findings& findings);

}  // namespace llmrender::conversion
