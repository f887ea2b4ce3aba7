#pragma once

#include "llmisvc/service.hpp"

// OpenTelemetry flags and variables for a pod's main container. What the user has set wins.
namespace llmrender::llmisvc {

void trace_engine(const Service& service, std::string_view role, Value& pod);
void trace_scheduler(const Service& service, Value& pod);

}  // namespace llmrender::llmisvc
