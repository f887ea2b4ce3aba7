#pragma once

#include "kserve/settings.hpp"

namespace llmrender::graph {

// The pod that routes requests through the graph with this decoded `spec`. Knative gets an empty
// `container_name`. Any `own_resources`, even empty ones, replace those of the settings.
Value router_pod(const Value& spec, const kserve::RouterSettings& settings, Value container_name, bool own_resources);

}  // namespace llmrender::graph
