#pragma once

#include <string>

#include "kserve/context.hpp"

namespace llmrender::isvc {

// A runtime or storage container as the cluster holds it, decoded once. Refuses if the cluster would.
const Value& admitted(kserve::Context& context, const k8s::Entry& entry);

// Records that `entry` went into the service, unless another of its pods has done so.
void choose_once(kserve::Context& context, const k8s::Entry& entry, std::string reason, const Place& cause);

}  // namespace llmrender::isvc
