#pragma once

#include <string>

namespace llmrender::llmisvc {

// The scheduler configuration of a service that has none. It lands in an argument, so every byte counts.
std::string default_scheduler_config(bool disaggregated, bool has_adapters);

}  // namespace llmrender::llmisvc
