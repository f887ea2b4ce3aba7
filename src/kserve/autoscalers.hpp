#pragma once

#include "kserve/component.hpp"

namespace llmrender::kserve {

// The `resource`, `external` or `podmetric` that a metric's type calls for. Refuses if it is absent.
const Value& metric_source(const Value& metric);

Refusal unknown_autoscaler_class(const Value& written);

// The HorizontalPodAutoscaler or ScaledObject that the component's class calls for, or null.
Value build_autoscaler(Context& context, const Component& component);

// The OpenTelemetryCollector that feeds the component's pod metrics to KEDA, or null if it names none.
Value build_collector(Context& context, const Component& component);

}  // namespace llmrender::kserve
