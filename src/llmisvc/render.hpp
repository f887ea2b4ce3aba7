#pragma once

#include "kserve/context.hpp"

namespace llmrender::llmisvc {

// What KServe's webhooks and its LLMInferenceService controller make of one service.
void render(kserve::Context& context, const Value& document);

// What they say to an LLMInferenceServiceConfig, whether or not a service uses it.
void check_config(kserve::Context& context, const k8s::Entry& config);

}  // namespace llmrender::llmisvc
