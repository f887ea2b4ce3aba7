#pragma once

#include <functional>

#include "kserve/context.hpp"

namespace llmrender::graph {

// The URL at which a graph calls the InferenceService `service`, which a step names at `named_at`.
// Throws a Refusal if it has none.
using Resolver = std::function<Value(kserve::Context& context, const Value& service, const Value& named_at)>;

// Does what KServe's webhook and controller do with an InferenceGraph.
void render(kserve::Context& context, const Value& document, const Resolver& resolver);

}  // namespace llmrender::graph
