#include <optional>
#include <utility>

#include "core/text.hpp"
#include "go/strconv.hpp"
#include "k8s/checks/kinds.hpp"
#include "k8s/checks/pods.hpp"
#include "k8s/metadata.hpp"
#include "k8s/pod.hpp"
#include "k8s/wording.hpp"

namespace llmrender::k8s {
namespace {

void check_pod_annotation(const Member& annotation, const PodCheck& check) {
  constexpr std::string_view app_armor = "container.apparmor.security.beta.kubernetes.io/";
  const auto& [key, value] = annotation;
  if (key == "controller.kubernetes.io/pod-deletion-cost") {
    const auto cost = go::parse_int(value.text());
    if (cost && std::in_range<std::int32_t>(*cost)) return;
    check.invalid.error("invalid-value", value, cat("a deletion cost must be a 32-bit number, not ", shown(value)));
  } else if (key.starts_with(app_armor)) {
    const std::string_view name = without_prefix(key, app_armor);
    if (find_container(check.pod, name) || find_init_container(check.pod, name)) return;
    check.invalid.error("not-found", key_place(value),
                        cat("the pod has no container ", quoted(name), " for this AppArmor profile"));
  }
}

void check_template(const Value& pod_template, const PodCheck& check) {
  check_labels(pod_template["metadata"]["labels"], check.invalid);
  check_annotations(pod_template["metadata"]["annotations"], check.invalid);
  for (const Member& annotation : pod_template["metadata"]["annotations"].members())
    check_pod_annotation(annotation, check);
  check_pod(check);
}

// A number of pods or a percentage, as a number; nothing if it is absent or neither.
std::optional<std::int64_t> read_share(Inspector& inspector, const Value& update, std::string_view key) {
  const Value& share = update[key];
  inspector.range(update, key, 0);
  if (!share.is_string()) return share ? std::optional(share.integer()) : std::nullopt;
  const std::string_view digits = without_suffix(share.text(), "%");
  const auto percent = go::parse_int(digits);
  if (percent && share.text().ends_with('%') && trim(digits, "0123456789").empty()) return percent;
  inspector
      .error("invalid-value", share, cat("`", key, "` must be a number or a percentage, not the string ", shown(share)))
      .hint("write a percentage such as `25%`; a count must have no quotes, which KServe's settings cannot express");
  return std::nullopt;
}

void check_strategy(Inspector& inspector, const Value& strategy) {
  inspector.choice(strategy, "type", {"RollingUpdate", "Recreate"});
  const Value& update = strategy["rollingUpdate"];
  if (update && strategy["type"].text() == "Recreate") {
    inspector.conflict(strategy["type"], update, "`rollingUpdate` cannot go with `type: Recreate`");
    return;
  }
  const auto surge = read_share(inspector, update, "maxSurge");
  const auto unavailable = read_share(inspector, update, "maxUnavailable");
  if (surge == 0 && unavailable == 0) {
    inspector.error("invalid-value", update["maxUnavailable"], "`maxSurge` and `maxUnavailable` cannot both be 0");
  } else if (update["maxUnavailable"].is_string() && unavailable > 100) {
    inspector.error("invalid-value", update["maxUnavailable"], "`maxUnavailable` cannot be above 100%");
  }
}

void check_selection(Inspector& inspector, const Value& selector, const Value& labels) {
  if (selector == labels) return;
  for (const auto& [key, selected] : selector.members()) {
    const Value& label = labels[key];
    if (label == selected) continue;
    inspector.error("conflicting-fields", label ? label : selected,
                    cat("the pods' label ", quoted(key), " must stay ", shown(selected), ", which selects them"));
  }
}

}  // namespace

void check_deployment(const Value& object, Verdict& verdict) {
  const Value& spec = object["spec"];
  const Value& pod_template = spec["template"];
  Inspector& refused = verdict.refused;
  refused.range(spec, "replicas", 0);
  check_strategy(refused, spec["strategy"]);
  check_label_selector(refused, spec["selector"]);
  check_selection(refused, spec["selector"]["matchLabels"], pod_template["metadata"]["labels"]);
  check_template(pod_template, {pod_template["spec"], refused, verdict.pods, refused, verdict.server_side});
}

// Its CRD has the pod's schema, and with it the list keys, but none of Kubernetes' own validation.
void check_leader_worker_set(const Value& object, Verdict& verdict) {
  verdict.webhook.syntax(object["metadata"], "name", Syntax::service_name, "name for its headless Service");
  for (const std::string_view role : {"leaderTemplate", "workerTemplate"}) {
    const Value& pod_template = object["spec"]["leaderWorkerTemplate"][role];
    check_template(pod_template, {pod_template["spec"], verdict.pods, verdict.pods, verdict.refused, verdict.refused});
  }
}

// Which pod fields Knative allows depends on its feature flags, so only what no flag allows is reported.
void check_knative_service(const Value& object, Verdict& verdict) {
  const Value& pod_template = object["spec"]["template"];
  verdict.webhook.syntax(object["metadata"], "name", Syntax::service_name, "name for a Knative Service");
  check_template(pod_template,
                 {pod_template["spec"], verdict.pods, verdict.pods, verdict.pods, verdict.server_side, true});
  verdict.webhook.range(pod_template["spec"], "timeoutSeconds", 0);

  bool has_port = false;
  for (const Value& container : pod_template["spec"]["containers"].items()) {
    verdict.refused.unique(container["ports"], "ports", "containerPort", "protocol");
    for (const Value& port : container["ports"].items()) {
      verdict.webhook.choice(port, "name", {"http1", "h2c"});
      if (std::exchange(has_port, true))
        verdict.webhook.error("invalid-value", port, "Knative allows only one port in a pod");
    }
  }
}

}  // namespace llmrender::k8s
