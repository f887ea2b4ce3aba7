#pragma once

#include <string_view>

#include "llmrender/value.hpp"

namespace llmrender::llmisvc {

inline constexpr std::string_view v1alpha1 = "serving.kserve.io/v1alpha1";
inline constexpr std::string_view v1alpha2 = "serving.kserve.io/v1alpha2";

// v1alpha2 has no criticality, and keeps that of v1alpha1 here: the model's as it is, the adapters' as a JSON map
// from their index.
inline constexpr std::string_view model_criticality_annotation = "internal.serving.kserve.io/model-criticality";
inline constexpr std::string_view lora_criticalities_annotation = "internal.serving.kserve.io/lora-criticalities";

// The port of an endpoint picker that is a Service and names none.
inline constexpr int default_picker_port = 9002;

// Rewrites a v1alpha1 service or config, decoded or as it was written; nothing is lost this way. Values keep their
// origins and renamed keys their place. The only default added is the picker's port, which v1alpha2 requires.
void to_v1alpha2(Value& object);

// `spec.router.scheduler.pool.spec` of either version, or nullptr.
Value* find_pool_spec(Value& object);

}  // namespace llmrender::llmisvc
