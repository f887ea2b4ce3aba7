#pragma once

#include "kserve/context.hpp"

namespace llmrender::graph {

// The decoded graph, in its namespace. Reports all that the API server and the webhook would refuse.
Value admit(kserve::Context& context, const Value& document);

}  // namespace llmrender::graph
