#pragma once

#include "kserve/context.hpp"

namespace llmrender::isvc {

// A runtime or storage container as the cluster holds it, decoded once. Refuses if the cluster would.
const Value& admitted(kserve::Context& context, const k8s::Entry& entry);

}  // namespace llmrender::isvc
