#include "llmisvc/workload/scaling.hpp"

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "kserve/settings.hpp"

namespace llmrender::llmisvc {
namespace {

constexpr Rule variant_rule{"variant-autoscaling",
                            "`scaling.wva` has the workload variant autoscaler work out the replicas"};
constexpr Rule hpa_rule{"scaling-hpa", "`scaling.wva.hpa` follows the autoscaler's metric with an HPA"};
constexpr Rule keda_rule{"scaling-keda", "`scaling.wva.keda` follows the autoscaler's metric with a ScaledObject"};

constexpr std::string_view metric_name = "wva_desired_replicas";
constexpr std::string_view accelerator_label = "inference.optimization/acceleratorName";

class Scalers {
 public:
  Scalers(const Service& service, const Role& role, const Value& workload)
      : service_(service),
        role_(role),
        scaling_(role.spec["scaling"]),
        target_(Value::map({{"apiVersion", workload["apiVersion"]},
                            {"kind", workload["kind"]},
                            {"name", workload["metadata"]["name"]}})) {}

  Value variant() const {
    const Value& model = service_.spec()["model"];
    const Value& accelerator = role_.spec["labels"][accelerator_label];
    Value object = make("llmd.ai/v1alpha1", "VariantAutoscaling", "-va",
                        Value::map({{"scaleTargetRef", target_},
                                    {"modelID", model["name"] ? model["name"] : model["uri"]},
                                    {"minReplicas", min_replicas()},
                                    {"maxReplicas", scaling_["maxReplicas"]},
                                    {"variantCost", scaling_["wva"]["variantCost"]}}));
    object.edit("metadata").edit("labels").set(accelerator_label, accelerator.empty() ? "unknown" : accelerator);
    return object;
  }

  Value hpa() const {
    Value selector = Value::map({{"matchLabels", Value::map({{"variant_name", name("-va")}})}});
    Value external = Value::map({{"metric", Value::map({{"name", metric_name}, {"selector", std::move(selector)}})},
                                 {"target", Value::map({{"type", "Value"}, {"value", "1"}})}});
    return make(
        "autoscaling/v2", "HorizontalPodAutoscaler", "-hpa",
        Value::map({{"scaleTargetRef", target_},
                    {"minReplicas", min_replicas()},
                    {"maxReplicas", scaling_["maxReplicas"]},
                    {"metrics", Value::list(Value::map({{"type", "External"}, {"external", std::move(external)}}))},
                    {"behavior", scaling_["wva"]["hpa"]["behavior"]}}));
  }

  Value scaled_object(const kserve::PrometheusSettings& prometheus) const {
    Value spec = Value::map({{"scaleTargetRef", target_},
                             {"minReplicaCount", min_replicas()},
                             {"maxReplicaCount", scaling_["maxReplicas"]}});
    set_members(spec, scaling_["wva"]["keda"]);  // Its fields are the ScaledObject's own.
    spec.add("triggers", Value::list(trigger(prometheus)));
    return make("keda.sh/v1alpha1", "ScaledObject", "-keda", std::move(spec));
  }

 private:
  Value name(std::string_view suffix) const { return service_.child_name(cat(role_.traits.scaler_stem, suffix)); }
  Value min_replicas() const { return scaling_["minReplicas"] ? scaling_["minReplicas"] : 1; }

  Value make(std::string_view api_version, std::string_view kind, std::string_view suffix, Value spec) const {
    Value object = service_.make_child(api_version, kind, name(suffix), service_.labels("workload"));
    object.add("spec", std::move(spec));
    return object;
  }

  Value trigger(const kserve::PrometheusSettings& prometheus) const {
    std::string query = cat(metric_name, "{variant_name=\"", name("-va").text(), "\",exported_namespace=\"",
                            service_.namespace_name().text(), "\"}");
    Value metadata = Value::map({{"serverAddress", prometheus.url},
                                 {"query", std::move(query)},
                                 {"threshold", "1"},
                                 {"unsafeSsl", prometheus.skip_tls_verification ? "true" : "false"},
                                 {"authModes", prometheus.auth_modes}});
    Value authentication = Value::map({{"name", prometheus.trigger_auth_name}, {"kind", prometheus.trigger_auth_kind}});
    return Value::map({{"type", "prometheus"},
                       {"name", "wva-desired-replicas"},
                       {"metadata", std::move(metadata)},
                       {"authenticationRef", prometheus.trigger_auth_name ? std::move(authentication) : Value()}});
  }

  const Service& service_;
  const Role& role_;
  const Value& scaling_;
  Value target_;
};

const kserve::PrometheusSettings& usable_prometheus(kserve::Context& context, const Value& keda) {
  const kserve::PrometheusSettings& prometheus = kserve::prometheus_settings(context);
  constexpr std::string_view where = " under `autoscaling-wva-controller-config` in inferenceservice-config";
  if (!prometheus.url) {
    throw refusal("invalid-settings", keda, "KEDA needs a Prometheus address, and the cluster's settings give none")
        .hint(cat("set `prometheus.url`", where));
  }
  if (prometheus.auth_modes.is_null() != prometheus.trigger_auth_name.is_null()) {
    throw refusal("invalid-settings", keda,
                  "the Prometheus settings for KEDA have only one of `authModes` and `triggerAuthName`")
        .related(prometheus.auth_modes ? prometheus.auth_modes : prometheus.trigger_auth_name, "set here")
        .hint(cat("set both or neither", where));
  }
  return prometheus;
}

}  // namespace

void emit_scaling(kserve::Context& context, const Service& service, const Role& role, const Value& workload) {
  const Value& wva = role.spec["scaling"]["wva"];
  if (!wva) return;
  const Scalers scalers(service, role, workload);
  context.emit(scalers.variant(), variant_rule);
  if (wva["hpa"]) context.emit(scalers.hpa(), hpa_rule);
  if (wva["keda"]) context.emit(scalers.scaled_object(usable_prometheus(context, wva["keda"])), keda_rule);
}

}  // namespace llmrender::llmisvc
