#pragma once

#include "kserve/context.hpp"

// InferenceService, and the objects that support one. Each function may throw a Refusal.
namespace llmrender::isvc {

void render(kserve::Context& context, const Value& document);

// Reports what the cluster would refuse in a runtime, a storage container or a model cache among the inputs.
// Does nothing for any other kind.
void admit_supporting(kserve::Context& context, const k8s::Entry& entry);

// Where a graph's step sends its requests to reach the service in `document`, which it names at `named_at`.
Value predict_url(kserve::Context& context, const Value& document, const Value& named_at);

}  // namespace llmrender::isvc
