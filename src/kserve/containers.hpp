#pragma once

#include "llmrender/value.hpp"

namespace llmrender::kserve {

// Appends `variable`, or gives its `value` to the first one of that name. KServe leaves a `valueFrom` that is there in
// place, and does not carry over a new one.
void overwrite_env(Value& container, Value variable);

// A strategic merge of two decoded containers. Where a variable ends up with both `value` and `valueFrom`, the
// overlay's kind wins; an overlay without a name keeps the base's.
Value merge_containers(Value base, const Value& overlay);

}  // namespace llmrender::kserve
