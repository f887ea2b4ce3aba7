#pragma once

#include <string_view>

#include "isvc/gpus.hpp"
#include "kserve/component.hpp"

namespace llmrender::isvc {

inline constexpr std::string_view worker_container = "worker-container";

// What a predictor with `workerSpec` has beside its head.
struct Workers {
  kserve::Component component;
  NodePlan plan;
  Value cause;  // `workerSpec`, without its contents.
};

// Sizes the cluster, and tells the head and the workers about it. `shared_annotations` go to both.
Workers build_workers(kserve::Context& context, const Value& service, const Value& runtime_spec,
                      const Value& shared_annotations, kserve::Component& head);

// Standard mode only. The first comes before the head is deployed, and the second after it.
// The second returns whether the workers run.
void assign_gpus(kserve::Context& context, kserve::Component& head, Workers& workers);
bool deploy_workers(kserve::Context& context, const Value& service, const kserve::Component& head, Workers workers);

}  // namespace llmrender::isvc
