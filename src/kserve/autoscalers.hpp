#pragma once

#include "k8s/quantity.hpp"
#include "kserve/component.hpp"

namespace llmrender::kserve {

// The `resource`, `external` or `podmetric` that a metric's type calls for. Refuses if it is absent.
const Value& metric_source(const Value& metric);

// The field of a metric's `target` that holds the amount for this type.
std::string_view target_field(std::string_view type);

// A target's `value` or `averageValue`, which keep their spelling when they are decoded.
k8s::Quantity metric_quantity(const Value& amount);

Refusal unknown_autoscaler_class(const Value& written);

// The HorizontalPodAutoscaler or ScaledObject that the component's class calls for, or null.
Value build_autoscaler(Context& context, const Component& component);

// The OpenTelemetryCollector that feeds the component's pod metrics to KEDA, or null if it names none.
Value build_collector(Context& context, const Component& component);

}  // namespace llmrender::kserve
