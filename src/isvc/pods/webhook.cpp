#include "isvc/pods/webhook.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "go/strconv.hpp"
#include "isvc/pods/models.hpp"
#include "k8s/pod.hpp"
#include "kserve/containers.hpp"
#include "kserve/storage.hpp"
#include "yaml/json.hpp"

namespace llmrender::isvc {
namespace {

constexpr Rule accelerator_rule{"gke-accelerator", "Schedules a pod with NVIDIA GPUs on the accelerator it names"};
constexpr Rule istio_rule{"istio-cni-user", "Runs the initializer as Istio's proxy, whose traffic is not intercepted"};
constexpr Rule metrics_rule{"metrics-annotations", "The pod webhook says on every pod how its metrics are scraped"};

constexpr int istio_user = 1337;
constexpr int aggregate_port = 9088;

void select_accelerator(const Value& annotations, Value& pod) {
  const Value& accelerator = annotations["serving.kserve.io/gke-accelerator"];
  const auto has_gpu = [](const Value& container) { return !!container["resources"]["limits"]["nvidia.com/gpu"]; };
  if (!accelerator || std::ranges::none_of(pod["containers"].items(), has_gpu)) return;
  pod.edit("nodeSelector").set("cloud.google.com/gke-accelerator", stamped(accelerator, accelerator_rule));
}

// The user of Istio's sidecar, if the pod has one and Istio's CNI plugin rather than an init container sets it up.
Value istio_cni_user(const Value& annotations, const Value& pod) {
  const Value& written = annotations["sidecar.istio.io/status"];
  if (!written || annotations["sidecar.istio.io/interceptionMode"].text() != "REDIRECT" ||
      k8s::find_init_container(pod, "istio-init")) {
    return {};
  }
  std::string problem;
  const Value status = yaml::parse_embedded_json(written.text(), written.origin(), problem).value_or(Value());
  const Value& names = status["containers"];
  if (!status.is_map() || (names.is_list() && !names.empty() && !names.at(0).is_string())) {
    throw refusal("invalid-value", written,
                  "the annotation `sidecar.istio.io/status` is not the JSON that Istio writes")
        .hint("remove it: Istio sets it on each pod");
  }
  const Value* sidecar = names.at(0).empty() ? nullptr : k8s::find_container(pod, names.at(0).text());
  if (!sidecar) return {};
  const Value& user = (*sidecar)["securityContext"]["runAsUser"];
  return user ? user : derived(written, istio_user);
}

void set_initializer_user(const Value& annotations, Value& pod) {
  Value* initializer = k8s::find_init_container(pod, kserve::initializer_name);
  if (!initializer) return;
  Value user;
  if (const Value& written = annotations["serving.kserve.io/storage-initializer-uid"]; !written) {
    user = istio_cni_user(annotations, pod);
  } else if (const auto number = go::parse_int(written.text())) {
    user = derived(written, *number);
  }
  if (user) initializer->edit("securityContext").set("runAsUser", stamped(std::move(user), istio_rule));
}

void aggregate_metrics(const Value& annotations, Value& proxy) {
  const auto set = [&](std::string_view name, const Value& written, std::string_view otherwise) {
    kserve::overwrite_env(proxy, k8s::env_var(name, written ? written : Value(otherwise)));
  };
  set("KSERVE_CONTAINER_PROMETHEUS_METRICS_PORT", annotations["prometheus.kserve.io/port"], "8080");
  set("KSERVE_CONTAINER_PROMETHEUS_METRICS_PATH", annotations["prometheus.kserve.io/path"], "/metrics");
  set("AGGREGATE_PROMETHEUS_METRICS_PORT", {}, std::to_string(aggregate_port));
  if (constexpr std::string_view name = "aggr-metric"; !find_named(proxy["ports"], name)) {
    proxy.edit("ports").push(Value::map({{"name", name}, {"containerPort", aggregate_port}, {"protocol", "TCP"}}));
  }
  stamp(proxy, metrics_rule);
}

void annotate_metrics(const kserve::WebhookSettings& settings, Value& annotations, Value& pod) {
  const auto is_on = [&](std::string_view key, const Value& configured) {
    if (!annotations[key]) annotations.set(key, configured);
    return annotations[key].text() == "true";
  };
  const bool aggregates = is_on("serving.kserve.io/enable-metric-aggregation", settings.metric_aggregation);
  if (Value* proxy = k8s::find_container(pod, knative_proxy); proxy && aggregates)
    aggregate_metrics(annotations, *proxy);

  // These are the ports of Knative's proxy, in any mode.
  if (is_on("serving.kserve.io/enable-prometheus-scraping", settings.prometheus_scraping)) {
    annotations.set("prometheus.io/port", stamped(aggregates ? std::to_string(aggregate_port) : "9091", metrics_rule));
    annotations.set("prometheus.io/path", stamped("/metrics", metrics_rule));
  }
}

}  // namespace

void inject_pod(kserve::Context& context, const Value& service, Value& pod_template) {
  if (!context.options.pod_injection) return;
  const kserve::WebhookSettings& settings = kserve::webhook_settings(context);
  Value& metadata = pod_template.edit("metadata");
  Value& annotations = metadata.edit("annotations");
  Value& pod = pod_template.edit("spec");

  select_accelerator(annotations, pod);
  attach_single_model(context, metadata, pod);
  set_initializer_user(annotations, pod);
  inject_agent(context, service, metadata, pod);
  annotate_metrics(settings, annotations, pod);
  attach_single_oci_model(context, metadata, pod);
}

}  // namespace llmrender::isvc
