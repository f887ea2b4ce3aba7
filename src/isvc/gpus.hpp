#pragma once

#include <cstdint>
#include <string_view>

#include "kserve/context.hpp"

// The GPUs of a multi-node predictor.
namespace llmrender::isvc {

inline constexpr std::string_view gpu_types_annotation = "serving.kserve.io/gpu-resource-types";

// The resource names that count as GPUs: KServe's own, the settings', then the annotation's. Refuses a bad annotation.
Value gpu_types(kserve::Context& context, const Value& annotations);

struct NodePlan {
  std::int64_t nodes = 1;  // With the head.
  std::int64_t head_gpus = 0;
  std::int64_t worker_gpus = 0;  // On each worker.

  friend bool operator==(const NodePlan&, const NodePlan&) = default;
};

// Spreads `total` GPUs over a Ray cluster whose head and workers ask for so many; 0 means that they do not say.
// The result falls short of `total` if the head asks for too few.
NodePlan plan_ray_nodes(std::int64_t total, std::int64_t head_request, std::int64_t worker_request);

// With the `mp` backend each pipeline stage is a node.
inline NodePlan plan_mp_nodes(std::int64_t pipeline, std::int64_t tensor) { return {pipeline, tensor, tensor}; }

}  // namespace llmrender::isvc
