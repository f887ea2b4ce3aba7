#pragma once

#include <string_view>

#include "llmrender/value.hpp"

namespace llmrender::test {

// A valid LLMInferenceService in the namespace `ml`, with a random mix of topology, model source, scaling and
// routing. Only inside a property.
Value any_service(std::string_view name);

}  // namespace llmrender::test
