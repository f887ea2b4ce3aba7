#pragma once

#include "k8s/schema.hpp"
#include "llmrender/value.hpp"

// Laying one decoded value over another. What is replaced stays in the origin of what replaced it.
// Both functions throw a Refusal where Go's merge fails.
namespace llmrender::k8s {

// `strategicpatch.StrategicMergePatch` on two marshalled structs. Maps and structs are joined, and so are the lists
// that have a merge key, with new items first. Other lists are replaced. A field that is nil in `overlay` and lacks
// `omitempty`, such as a pod's `containers`, is written as null and so deletes that of `base`.
void strategic_merge(Value& base, Value overlay, const Type& type);

// KServe's merge of two v1alpha2 LLMInferenceService specs: the same, but unset containers and an unset model URI
// leave those of `base` alone.
void merge_spec(Value& base, Value overlay);

}  // namespace llmrender::k8s
