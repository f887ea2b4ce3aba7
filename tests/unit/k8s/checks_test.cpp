#include "k8s/checks/checks.hpp"

#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "core/values.hpp"
#include "k8s/nested.hpp"
#include "llmrender/yaml.hpp"
#include "support/files.hpp"
#include "support/values.hpp"

namespace llmrender::k8s {
namespace {

using test::yaml;

constexpr std::string_view sound_pod = "{containers: [{name: main, image: engine}], volumes: [{name: data}]}";

Value object_of(std::string_view api_version, std::string_view kind, std::string_view spec) {
  return yaml(cat("{apiVersion: ", api_version, ", kind: ", kind, ", metadata: {name: child}, spec: ", spec, "}"));
}

Value deployment_of(Value pod) {
  Value object = object_of("apps/v1", "Deployment",
                           "{selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}}}");
  object.edit("spec").edit("template").set("spec", std::move(pod));
  return object;
}

Value leader_worker_set_of(Value pod) {
  Value object = object_of("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "{}");
  object.edit("spec").edit("leaderWorkerTemplate").edit("workerTemplate").set("spec", std::move(pod));
  return object;
}

Value pod_with(std::string_view section, const Value& part) {
  Value pod = yaml(sound_pod);
  set_members(section == "pod" ? pod : pod.edit(section == "volume" ? "volumes" : "containers").items()[0], part);
  return pod;
}

Value object_with(std::string_view section, const Value& part) {
  if (is_one_of(section, {"container", "volume", "pod"})) return deployment_of(pod_with(section, part));
  if (section == "selector") {
    Value object =
        object_of("resource.k8s.io/v1", "ResourceClaimTemplate", "{spec: {devices: {requests: [{name: a}]}}}");
    Value& request = find_at(object, {"spec", "spec", "devices", "requests"})->items()[0];
    request.edit("exactly").edit("selectors").push({}).edit("cel").set("expression", part);
    return object;
  }
  Value object = deployment_of(yaml(sound_pod));
  if (section == "Service") object = object_of("v1", section, "{ports: [{port: 80}]}");
  if (section == "HorizontalPodAutoscaler") object = object_of("autoscaling/v2", section, "{maxReplicas: 4}");
  if (section == "Ingress") object = object_of("networking.k8s.io/v1", section, "{rules: [{host: a.example}]}");
  if (section == "HTTPRoute") object = object_of("gateway.networking.k8s.io/v1", section, "{}");
  set_members(object.edit("spec"), part);
  return object;
}

std::vector<Diagnostic> check(const std::vector<Value>& objects) {
  Findings findings;
  check_children(objects, findings);
  return std::move(findings).take();
}

std::string summary(const std::vector<Diagnostic>& found) {
  std::vector<std::string> lines;
  lines.reserve(found.size());
  for (const Diagnostic& finding : found)
    lines.push_back((finding.severity == Severity::error ? "error " : "warning ") + finding.code);
  return found.empty() ? "ok" : join(lines, ", ");
}

TEST_CASE("each fault of a child gives one finding") {
  const Value sections = yaml(test::read_file("tests/unit/k8s/children.yaml"));
  for (const auto& [section, cases] : sections.members()) {
    for (const Value& row : cases.items()) {
      const auto found = check({object_with(section, row.at(2))});
      INFO(row);
      CHECK(summary(found) == row.at(0).text());
      if (!found.empty()) CHECK_THAT(found.front().message, Catch::Contains(std::string(row.at(1).text())));
    }
  }
}

TEST_CASE("a LeaderWorkerSet is refused only for what its schema says") {
  const auto verdict = [](std::string_view container) {
    return summary(check({leader_worker_set_of(pod_with("container", yaml(container)))}));
  };
  CHECK(verdict("{}") == "ok");
  CHECK(verdict("{volumeMounts: [{name: none, mountPath: /a}]}") == "warning not-found");
  CHECK(verdict("{env: [{name: A}, {name: A}]}") == "error duplicate-name");
  CHECK(summary(check({leader_worker_set_of(yaml("{hostIPC: true}"))})) == "error missing-field");
}

TEST_CASE("Knative fills in names and probe ports, and allows one port") {
  const auto verdict = [](std::string_view container) {
    return summary(check(
        {object_of("serving.knative.dev/v1", "Service", cat("{template: {spec: {containers: [", container, "]}}}"))}));
  };
  CHECK(verdict("{image: a, readinessProbe: {tcpSocket: {port: 0}}}") == "ok");
  CHECK(verdict("{image: a, ports: [{containerPort: 1}, {containerPort: 2}]}") == "warning invalid-value");
  CHECK(verdict("{image: a, ports: [{containerPort: 1, name: grpc}]}") == "warning invalid-value");
}

TEST_CASE("other projects' kinds are held to their CRDs") {
  const auto verdict = [](std::string_view api_version, std::string_view kind, std::string_view spec) {
    return summary(check({object_of(api_version, kind, spec)}));
  };
  CHECK(verdict("keda.sh/v1alpha1", "ScaledObject", "{triggers: [{type: cpu}]}") == "ok");
  CHECK(verdict("keda.sh/v1alpha1", "ScaledObject", "{}") == "error missing-field");
  CHECK(verdict("keda.sh/v1alpha1", "ScaledObject", "{triggers: [{}], minReplicaCount: 2, maxReplicaCount: 1}") ==
        "warning invalid-value");
  CHECK(verdict("llmd.ai/v1alpha1", "VariantAutoscaling", "{modelID: ''}") == "error missing-field");
  CHECK(verdict("inference.networking.k8s.io/v1", "InferencePool", "{}") == "error missing-field");
  CHECK(verdict("inference.networking.k8s.io/v1", "InferencePool",
                "{selector: {matchLabels: {a: b}}, targetPorts: [{number: 1}], endpointPickerRef: {name: a}}") ==
        "error missing-field");
  CHECK(verdict("inference.networking.x-k8s.io/v1alpha2", "InferencePool",
                "{selector: {a: b}, targetPortNumber: 70000, extensionRef: {name: a, failureMode: FailOpen}}") ==
        "error invalid-value");
}

TEST_CASE("a value that reaches several children is reported once, where it is written, and as an error") {
  Sources sources;
  const Value part = parse_yaml(sources, "in.yaml", "name: main\nimagePullPolicy: never\n").documents.at(0);
  const Value pod = pod_with("container", part);
  const auto found = check({leader_worker_set_of(pod), deployment_of(pod), deployment_of(pod)});
  REQUIRE(summary(found) == "error invalid-value");
  CHECK(sources.locate(found[0].position).line == 2);
  CHECK(found[0].message == "`imagePullPolicy` cannot be `never`, so Deployment `child` would be refused");
  CHECK(found[0].hint == "did you mean `Never`?");
}

TEST_CASE("a finding never shows a value from a Secret") {
  Value part = yaml("{imagePullPolicy: hunter2}");
  part.edit("imagePullPolicy").origin().secret = true;
  const auto found = check({deployment_of(pod_with("container", part))});
  REQUIRE(found.size() == 1);
  CHECK_FALSE(contains(found[0].message + found[0].hint, "hunter2"));
}

}  // namespace
}  // namespace llmrender::k8s
