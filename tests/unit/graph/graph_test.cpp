#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "support/golden.hpp"
#include "support/values.hpp"

namespace llmrender {
namespace {

/// The members of `spec` start on line 5.
test::GoldenRun run_graph(const std::string& spec) {
  return {"graph.yaml", cat("apiVersion: serving.kserve.io/v1alpha1\nkind: InferenceGraph\n",
                            "metadata: {name: relay, namespace: ml}\nspec:\n", spec)};
}

std::vector<std::string> findings_of(const test::GoldenRun& run) {
  std::vector<std::string> findings;
  findings.reserve(run.batch.diagnostics.size());
  for (const Diagnostic& finding : run.batch.diagnostics) {
    findings.push_back(cat(std::to_string(run.sources.locate(finding.position).line), " ", finding.code));
  }
  std::sort(findings.begin(), findings.end());
  return findings;
}

}  // namespace

TEST_CASE("every fault of a graph is found in one run, without cascades") {
  const auto run = run_graph(R"(  nodes:
    first: {routerType: Sequence, steps: [{name: a, nodeName: second}, {name: a, nodeName: second}]}
    second: {routerType: Splitter, steps: [{nodeName: first, weight: 30}, {nodeName: first}]}
    third: {routerType: Splitter, steps: [{nodeName: first, weight: half}]}
    fourth: {routerType: Switch, steps: [{nodeName: first, serviceName: b}]}
)");
  CHECK(findings_of(run) == std::vector<std::string>{"5 missing-field", "6 duplicate-name", "7 missing-field",
                                                     "8 wrong-type", "9 conflicting-fields"});
}

TEST_CASE("each missing service is reported once") {
  const auto run = run_graph(
      "  nodes:\n    root:\n      routerType: Ensemble\n      steps: [{serviceName: a},\n        {serviceName: b}, "
      "{serviceName: a}]\n");
  CHECK(findings_of(run) == std::vector<std::string>{"8 not-found", "9 not-found"});
}

TEST_CASE("a step that names no node is rendered, with a warning") {
  const auto run = run_graph("  nodes: {root: {routerType: Sequence, steps: [{nodeName: root}, {nodeName: rot}]}}\n");
  CHECK(findings_of(run) == std::vector<std::string>{"5 graph-node-missing"});
  CHECK(run.objects().size() == 3);
}

TEST_CASE("even empty limits replace the router's default resources") {
  const auto [resources, has_defaults] = GENERATE(table<std::string, bool>({{"{}", true}, {"{limits: {}}", false}}));
  const auto run = run_graph(cat("  nodes: {root: {routerType: Sequence}}\n  resources: ", resources, "\n"));
  const std::vector<Value> objects = run.objects();
  const Value& container = objects.at(1)["spec"]["template"]["spec"]["containers"].at(0);
  CHECK(container["name"].text() == "relay");
  CHECK(container["resources"].is_map() == has_defaults);
}

}  // namespace llmrender
