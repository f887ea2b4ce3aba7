#pragma once

#include "llmrender/value.hpp"

namespace llmrender::isvc {

// Its own `minReplicas`, or its share of the stable predictor's, rounded up.
Value canary_replicas(const Value& stable, const Value& canary);

// The stable predictor under the canary's. Maps are joined and lists replaced, but no zero, `false` or empty text
// overrides anything.
Value canary_predictor(Value stable, const Value& canary);

}  // namespace llmrender::isvc
