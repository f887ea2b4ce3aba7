#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {

inline constexpr std::string_view pool_group = "inference.networking.k8s.io";
inline constexpr std::string_view alpha_pool_group = "inference.networking.x-k8s.io";

// The endpoint picker: its Deployment, Service and permissions, and the InferencePool that names it.
void emit_scheduler(kserve::Context& context, const Service& service);

}  // namespace llmrender::llmisvc
