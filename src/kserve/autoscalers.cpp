#include "kserve/autoscalers.hpp"

#include <utility>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "k8s/pod.hpp"
#include "k8s/quantity.hpp"
#include "kserve/fields.hpp"
#include "kserve/stop.hpp"

namespace llmrender::kserve {
namespace {

constexpr int default_cpu_utilization = 80;

// A number or a quantity, as the text that KEDA takes.
Value as_text(const Value& amount) { return amount.is_integer() ? number_text(amount) : or_else(amount, "0"); }

Value at_least(const Value& count, const Value& least) {
  return count && count.integer() >= least.integer() ? count : least;
}

Value resource_metric(Value name, Value target) {
  return Value::map(
      {{"type", "Resource"}, {"resource", Value::map({{"name", std::move(name)}, {"target", std::move(target)}})}});
}

Value utilization(Value percent) {
  return Value::map({{"type", "Utilization"}, {"averageUtilization", std::move(percent)}});
}

Value hpa_target(const Value& resource) {
  const Value& target = resource["target"];
  if (resource["name"].text() == "cpu") {
    return utilization(or_else(target["averageUtilization"], default_cpu_utilization));
  }
  if (target["type"].text() == "Utilization") return utilization(target["averageUtilization"]);
  // KServe drops any other type, and the API server then refuses the metric.
  if (target["type"].text() != "AverageValue") return derived(target, Value::map({{"type", ""}}));

  Value amount;
  if (const Value& written = target["averageValue"]) {
    amount = derived(written, metric_quantity(written).canonical());
  }
  return Value::map({{"type", target["type"]}, {"averageValue", std::move(amount)}});
}

Value hpa_metrics(const Value& extensions) {
  if (const Value& scaling = extensions["autoScaling"]) {
    Value metrics;
    for (const Value& metric : scaling["metrics"].items()) {
      if (const Value& resource = metric["resource"]) {
        metrics.push(resource_metric(resource["name"], hpa_target(resource)));
      }
    }
    return metrics;
  }
  const Value name = or_else(extensions["scaleMetric"], "cpu");
  const Value& target = extensions["scaleTarget"];
  if (name.text() != "cpu" && !(name.text() == "memory" && target)) return {};
  return Value::list(resource_metric(name, utilization(or_else(target, default_cpu_utilization))));
}

Value build_hpa(const Component& component) {
  const Value least = at_least(component.extensions["minReplicas"], 1);
  Value hpa = k8s::make_object("autoscaling/v2", "HorizontalPodAutoscaler", component.name, component.namespace_name,
                               component.labels, component.annotations);
  Value target = Value::map({{"apiVersion", "apps/v1"}, {"kind", "Deployment"}, {"name", component.name}});
  hpa.set("spec", Value::map({{"scaleTargetRef", std::move(target)},
                              {"minReplicas", least},
                              {"maxReplicas", at_least(component.extensions["maxReplicas"], least)},
                              {"metrics", hpa_metrics(component.extensions)},
                              {"behavior", Value::map()}}));
  return hpa;
}

Value resource_trigger(const Value& resource) {
  const Value& target = resource["target"];
  const std::string_view type = target["type"].text();
  Value amount = target[target_field(type)];
  if (!amount && type == "Utilization" && resource["name"].text() == "cpu") amount = default_cpu_utilization;
  return Value::map({{"type", resource["name"]},
                     {"metadata", Value::map({{"value", as_text(amount)}})},
                     {"metricType", unless_empty(target["type"])}});
}

Value external_trigger(const Value& external) {
  const Value& metric = external["metric"];
  const Value& authentication = external["authenticationRef"];
  Value metadata = Value::map({{"serverAddress", or_else(metric["serverAddress"], "")},
                               {"query", or_else(metric["query"], "")},
                               {"threshold", as_text(external["target"]["value"])},
                               {"namespace", metric["backend"].text() == "prometheus" ? metric["namespace"] : Value()},
                               {"authModes", authentication["authModes"]}});
  const Value& reference = authentication["authenticationRef"];
  return Value::map({{"type", metric["backend"]},
                     {"metadata", std::move(metadata)},
                     {"authenticationRef", reference["name"].empty() ? Value() : reference}});
}

Value pod_trigger(Context& context, const Component& component, const Value& source) {
  const Value& metric = source["metric"];
  const Value& endpoint = collector_settings(context).scaler_endpoint;
  const std::string query = cat("sum(", metric["query"].text(), "{namespace=\"", component.namespace_name.text(),
                                "\", deployment=\"", component.name.text(), "\"})");
  return Value::map({{"type", "external"},
                     {"metadata", Value::map({{"metricQuery", derived(metric["query"], query)},
                                              {"targetValue", as_text(source["target"]["value"])},
                                              {"scalerAddress", or_else(metric["serverAddress"], endpoint)},
                                              {"operationOverTime", metric["operationOverTime"]}})}});
}

Value keda_triggers(Context& context, const Component& component) {
  Value triggers;
  for (const Value& metric : component.extensions["autoScaling"]["metrics"].items()) {
    const std::string_view type = metric["type"].text();
    const Value& source = metric_source(metric);
    if (type == "Resource") triggers.push(resource_trigger(source));
    if (type == "External") triggers.push(external_trigger(source));
    if (type == "PodMetric") triggers.push(pod_trigger(context, component, source));
  }
  return triggers;
}

// Of all that `behavior` can say, only the two windows are passed on.
Value keda_behavior(Context& context, const Value& written) {
  constexpr std::string_view window = "stabilizationWindowSeconds";
  Value up = written["scaleUp"][window];
  Value down = written["scaleDown"][window];
  if (!up) up = autoscaler_settings(context).scale_up_window;
  if (!down) down = autoscaler_settings(context).scale_down_window;
  return Value::map({{"scaleUp", unless_empty(Value::map({{window, std::move(up)}}))},
                     {"scaleDown", unless_empty(Value::map({{window, std::move(down)}}))}});
}

Value build_scaled_object(Context& context, const Component& component) {
  const Value least = or_else(component.extensions["minReplicas"], 1);
  Value spec = Value::map({{"scaleTargetRef", Value::map({{"name", component.name}})},
                           {"minReplicaCount", least},
                           {"maxReplicaCount", at_least(component.extensions["maxReplicas"], least)},
                           {"triggers", keda_triggers(context, component)}});
  if (Value behavior = keda_behavior(context, component.extensions["autoScaling"]["behavior"]); !behavior.empty()) {
    spec.edit("advanced").edit("horizontalPodAutoscalerConfig").set("behavior", std::move(behavior));
  }
  if (!spec["triggers"] && !is_stopped(component.annotations)) {
    throw refusal("missing-field", component.annotations[autoscaler_annotation],
                  cat("class `keda` has nothing to scale `", component.name.text(),
                      "` by, and KEDA refuses a ScaledObject without `triggers`"))
        .hint("give each component `autoScaling.metrics`, or another class");
  }
  Value object = k8s::make_object("keda.sh/v1alpha1", "ScaledObject", component.name, component.namespace_name,
                                  component.labels, component.annotations);
  object.set("spec", std::move(spec));
  return object;
}

Value collector_processors(Value metric_names) {
  Value statements;
  for (const std::string_view label : {"namespace", "deployment", "pod"}) {
    statements.push(cat("set(attributes[\"", label, "\"], resource.attributes[\"k8s.", label, ".name\"])"));
  }
  Value include = Value::map({{"match_type", "strict"}, {"metric_names", std::move(metric_names)}});
  Value labelling = Value::map({{"context", "datapoint"}, {"statements", std::move(statements)}});
  return Value::map({{"resourcedetection/env",
                      Value::map({{"detectors", Value::list("env")}, {"timeout", "2s"}, {"override", false}})},
                     {"transform", Value::map({{"metric_statements", Value::list(std::move(labelling))}})},
                     {"filter/metrics", Value::map({{"metrics", Value::map({{"include", std::move(include)}})}})}});
}

Value collector_config(const CollectorSettings& settings, const Value& port, Value metric_names) {
  Value targets = Value::list(derived(port, cat("localhost:", port.text("8080"))));
  Value job = Value::map({{"job_name", "otel-collector"},
                          {"scrape_interval", settings.scrape_interval},
                          {"static_configs", Value::list(Value::map({{"targets", std::move(targets)}}))}});
  Value config;
  config.edit("receivers").edit("prometheus").edit("config").set("scrape_configs", Value::list(std::move(job)));
  config.set("processors", collector_processors(std::move(metric_names)));
  config.edit("exporters")
      .set("otlp", Value::map({{"endpoint", settings.receiver_endpoint},
                               {"compression", "none"},
                               {"tls", Value::map({{"insecure", true}})}}));
  config.edit("service")
      .edit("pipelines")
      .set("metrics", Value::map({{"receivers", Value::list("prometheus")},
                                  {"processors", Value::list("resourcedetection/env", "transform", "filter/metrics")},
                                  {"exporters", Value::list("otlp")}}));
  return config;
}

}  // namespace

const Value& metric_source(const Value& metric) {
  const Value& type = metric["type"];
  const std::string field = to_lower(type.text());
  if (!metric[field]) {
    throw refusal("missing-field", type, cat("a metric of type `", type.text(), "` needs `", field, "`"));
  }
  return metric[field];
}

std::string_view target_field(std::string_view type) {
  if (type == "Utilization") return "averageUtilization";
  return type == "Value" ? "value" : "averageValue";
}

k8s::Quantity metric_quantity(const Value& amount) {
  return k8s::Quantity::parse(trim(as_text(amount).text())).value_or(k8s::Quantity());
}

Value build_autoscaler(Context& context, const Component& component) {
  const Value& written = component.annotations[autoscaler_annotation];
  const std::string_view name = written.text("hpa");
  if (name == "hpa") return build_hpa(component);
  if (name == "keda") return build_scaled_object(context, component);
  if (is_one_of(name, {"external", "none"})) return {};
  throw unknown_autoscaler_class(written);
}

Refusal unknown_autoscaler_class(const Value& written) {
  return refusal("invalid-value", written, cat("there is no autoscaler class `", written.text(), "`"))
      .hint("use `hpa`, `keda`, `external` or `none`");
}

Value build_collector(Context& context, const Component& component) {
  Value metric_names;
  for (const Value& metric : component.extensions["autoScaling"]["metrics"].items()) {
    if (metric["type"].text() == "PodMetric")
      append_items(metric_names, metric_source(metric)["metric"]["metricNames"]);
  }
  if (metric_names.empty()) return {};

  const CollectorSettings& settings = collector_settings(context);
  const Value& port = component.annotations["prometheus.kserve.io/port"];
  Value collector = k8s::make_object("opentelemetry.io/v1beta1", "OpenTelemetryCollector", component.name,
                                     component.namespace_name, {}, component.annotations);
  // Go submits the empty strategy, and the operator's webhook fills it in.
  collector.set("spec", Value::map({{"mode", "sidecar"},
                                    {"upgradeStrategy", ""},
                                    {"resources", unless_empty(canonical_resources(settings.resources))},
                                    {"config", collector_config(settings, port, std::move(metric_names))}}));
  return collector;
}

}  // namespace llmrender::kserve
