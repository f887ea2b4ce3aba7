#pragma once

#include "llmrender/value.hpp"

// The rewrites that keep an older EndpointPickerConfig working on a newer scheduler.
namespace llmrender::llmisvc {

bool needs_tokenizer(const Value& config);

void adapt_to_tokenizer_sidecar(Value& config);
// `metric_specs` are the engine settings that replace the metric flags; null if there were no such flags.
void migrate_to_0_7(Value& config, const Value& metric_specs);
void migrate_to_0_8(Value& config);
void migrate_to_0_9(Value& config);

}  // namespace llmrender::llmisvc
