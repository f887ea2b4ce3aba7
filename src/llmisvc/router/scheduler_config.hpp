#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

inline constexpr std::string_view tokenizer_container = "tokenizer";

// Passes the scheduler its configuration: the service's own, or the default for its topology.
void add_scheduler_config(const Service& service, Value& container);

// Rewrites configurations among the pod's arguments for the scheduler's `version`, and for the tokenizer sidecar.
void migrate_scheduler_config(kserve::Context& context, const Value& version, Value& pod);

}  // namespace llmrender::llmisvc
