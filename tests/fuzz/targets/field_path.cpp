#include "analysis/explain/lookup.hpp"
#include "core/findings.hpp"
#include "targets.hpp"
#include "yaml/json.hpp"

namespace llmrender::fuzz {
namespace {

Value deployment() {
  std::string problem;
  return yaml::parse_embedded_yaml(R"(
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat, labels: {app.kubernetes.io/name: chat, "0": zero}}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - {name: main, args: [a, b], env: [{name: A, value: "1"}, {name: A, value: "2"}, {name: "1"}, {name: a.b}]}
      - {name: sidecar, resources: {limits: {nvidia.com/gpu: "1"}}}
)",
                                   {}, problem)
      .value();
}

}  // namespace

void parse_field_path(std::string_view input) {
  static const Value object = deployment();
  std::vector<analysis::Waypoint> way;
  Findings findings;
  if (!attempt(findings, [&] { way = analysis::way_to_field(object, input); })) {
    expect(findings.error_count() > 0, "a refusal has a reason");
    return;
  }
  expect(analysis::way_to_field(object, way.back().path).back().value == way.back().value,
         "the path that is printed leads to the same value");
}

}  // namespace llmrender::fuzz
