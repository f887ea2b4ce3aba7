#include "core/text.hpp"
#include "isvc/admission/admission.hpp"
#include "k8s/quantity.hpp"
#include "kserve/autoscalers.hpp"
#include "kserve/component.hpp"

namespace llmrender::isvc {
namespace {

void expect_percentage(Findings& findings, const Value& number, std::string_view field) {
  if (number.integer() >= 1 && number.integer() <= 100) return;
  findings.error("invalid-value", number, cat("`", field, "` is a percentage, and must be from 1 to 100"));
}

void validate_hpa(Findings& findings, const Value& component) {
  if (const Value& metric = component["scaleMetric"]; !is_one_of(metric.text("cpu"), {"cpu", "memory"})) {
    findings.error("invalid-value", metric, cat("an HPA cannot have the `scaleMetric` `", metric.text(), "`"))
        .hint("use `cpu` or `memory`");
  } else if (const Value& target = component["scaleTarget"]) {
    expect_percentage(findings, target, "scaleTarget");
  }
  for (const Value& metric : component["autoScaling"]["metrics"].items()) {
    if (const Value& type = metric["type"]; type.text() == "Resource") {
      attempt(findings, [&] { kserve::metric_source(metric); });
    } else {
      findings.error("invalid-value", type, cat("an HPA cannot have a metric of `type` `", type.text(), "`"))
          .hint("use `Resource`, or the autoscaler class `keda`");
    }
  }
}

void validate_target(Findings& findings, const Value& target) {
  const std::string_view type = target["type"].text();
  const std::string_view field = kserve::target_field(type);
  if (!target[field]) {
    findings.error("missing-field", target, cat("a target of type `", type, "` needs `", field, "`"));
  } else if (type == "Utilization") {
    expect_percentage(findings, target[field], field);
  }
}

void validate_keda_resource(Findings& findings, const Value& resource) {
  const Value& target = resource["target"];
  const Value& type = target["type"];
  const bool is_memory = resource["name"].text() == "memory";
  const bool is_amount = is_memory && type.text() == "AverageValue";
  if (!is_amount && type.text() != "Utilization") {
    findings
        .error("invalid-value", type,
               cat("a ", resource["name"].text(), " target cannot have the `type` `", type.text(), "`"))
        .hint(is_memory ? "use `Utilization` or `AverageValue`" : "use `Utilization`");
    return;
  }
  validate_target(findings, target);
  const Value& amount = target["averageValue"];
  if (is_amount && amount && kserve::metric_quantity(amount) < k8s::Quantity(1 << 20)) {
    findings.error("invalid-value", amount, "a memory target's `averageValue` must be at least `1Mi`");
  }
}

void validate_keda_query(Findings& findings, const Value& source) {
  if (source["metric"]["query"].empty())
    findings.error("missing-field", source["metric"], "the metric needs a `query`");
  if (const Value& target = source["target"]; target["value"]) {
    validate_target(findings, target);
  } else {
    findings.error("missing-field", target, "the target needs a `value`, whatever its type");
  }
}

void validate_keda(Findings& findings, const Value& component) {
  if (const Value& metric = component["scaleMetric"]) {
    findings.error("conflicting-fields", metric, "KEDA takes no `scaleMetric`").hint("use `autoScaling.metrics`");
  }
  for (const Value& metric : component["autoScaling"]["metrics"].items()) {
    attempt(findings, [&] {
      const auto validate = metric["type"].text() == "Resource" ? validate_keda_resource : validate_keda_query;
      validate(findings, kserve::metric_source(metric));
    });
  }
}

void validate_kpa(Findings& findings, const Value& component) {
  if (const Value& strategy = component["deploymentStrategy"]) {
    findings.error("conflicting-fields", strategy, "`deploymentStrategy` works only in Standard mode");
  }
  const Value& metric = component["scaleMetric"];
  if (!is_one_of(metric.text("concurrency"), {"concurrency", "rps"})) {
    findings
        .error("invalid-value", metric, cat("Knative's autoscaler cannot have the `scaleMetric` `", metric.text(), "`"))
        .hint(
            "use `concurrency` or `rps`, or annotate with `autoscaling.knative.dev/class: "
            "hpa.autoscaling.knative.dev`");
  }
  if (const Value& target = component["scaleTarget"]; metric.text() == "rps" && target.integer(1) < 1) {
    findings.error("invalid-value", target, "the `scaleTarget` for `rps` must be at least 1");
  }
}

}  // namespace

void validate_scaling(Findings& findings, const Value& annotations, const Value& component) {
  if (annotations[kserve::mode_annotation].text() == "Standard") {
    // The default class is `hpa` too, but only a written one is checked.
    const std::string_view scaler = annotations[kserve::autoscaler_annotation].text();
    if (scaler == "hpa") validate_hpa(findings, component);
    if (scaler == "keda") validate_keda(findings, component);
  } else if (annotations["autoscaling.knative.dev/class"].text() == "hpa.autoscaling.knative.dev") {
    validate_hpa(findings, component);
  } else {
    validate_kpa(findings, component);
  }
}

}  // namespace llmrender::isvc
