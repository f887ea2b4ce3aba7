#pragma once

#include <string>

#include "kserve/context.hpp"

namespace llmrender::isvc {

// The controller's work on an admitted service, which it changes as the controller does its own copy.
// Returns the service's address inside the cluster, or the empty text if it never gets one.
std::string reconcile(kserve::Context& context, Value& service);

}  // namespace llmrender::isvc
