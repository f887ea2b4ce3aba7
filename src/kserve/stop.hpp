#pragma once

#include "core/text.hpp"
#include "llmrender/value.hpp"

namespace llmrender::kserve {

// Whether these annotations switch a service of any kind, or one of its components, off.
inline bool is_stopped(const Value& annotations) {
  return equals_ignoring_case(annotations["serving.kserve.io/stop"].text(), "true");
}

}  // namespace llmrender::kserve
