#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "llmrender/convert.hpp"
#include "llmrender/report.hpp"
#include "llmrender/yaml.hpp"
#include "support/files.hpp"
#include "support/golden.hpp"
#include "support/values.hpp"
#include "yaml/encoding.hpp"

using namespace llmrender;
using Catch::Contains;

namespace {

constexpr ApiVersion down = ApiVersion::v1alpha1;
constexpr ApiVersion up = ApiVersion::v1alpha2;

// The converted text, or the report if it is refused.
std::string converted(std::string text, ApiVersion to) {
  Sources sources;
  const TextConversion result = convert_text(sources, "in.yaml", std::move(text), to);
  return result.ok() ? result.text : format(result.diagnostics, sources);
}

std::string service(int alpha, std::string_view rest) {
  return cat("apiVersion: serving.kserve.io/v1alpha", std::to_string(alpha), "\nkind: LLMInferenceService\n", rest);
}

std::string with_pool(int alpha, std::string_view pool) {
  return service(alpha, cat("spec:\n router:\n  scheduler:\n   pool:\n    spec:", pool, "\n"));
}

const std::string old_file = R"(# Chat, for the support team.
apiVersion: "serving.kserve.io/v1alpha1"   # soon gone
kind: LLMInferenceService
metadata:
  name: chat

spec:
  baseRefs:
    - name: gpus
  model:
    uri:   'hf://org/chat'
    lora:
      adapters:
        - name: sql
          criticality: Sheddable
    criticality: Critical
  router:
    scheduler:
      pool:
        spec:
          selector:
            # Both roles.
            app: chat  # not the canary
          targetPortNumber: 8000  # the sidecar
          extensionRef:
            name: picker
            portNumber: 9100
            failureMode: FailOpen
---
kind: ConfigMap
data: {apiVersion: serving.kserve.io/v1alpha1})";

const std::string new_file = R"(# Chat, for the support team.
apiVersion: "serving.kserve.io/v1alpha2"   # soon gone
kind: LLMInferenceService
metadata:
  name: chat
  annotations:
    internal.serving.kserve.io/model-criticality: Critical
    internal.serving.kserve.io/lora-criticalities: '{"0":"Sheddable"}'

spec:
  baseRefs:
    - name: gpus
  model:
    uri:   'hf://org/chat'
    lora:
      adapters:
        - name: sql
  router:
    scheduler:
      pool:
        spec:
          selector:
            matchLabels:
              # Both roles.
              app: chat  # not the canary
          targetPorts:
            - number: 8000  # the sidecar
          endpointPickerRef:
            name: picker
            port:
              number: 9100
            failureMode: FailOpen
---
kind: ConfigMap
data: {apiVersion: serving.kserve.io/v1alpha1})";

}  // namespace

TEST_CASE("only the lines that must change do, in both directions") {
  CHECK(converted(old_file, up) == new_file);
  CHECK(converted(new_file, down) == old_file);
  CHECK(converted(new_file, up) == new_file);
}

TEST_CASE("the encoding, the line ends and stray bytes survive") {
  using yaml::Encoding;
  for (const Encoding encoding : {Encoding::utf8, Encoding::utf8_with_bom, Encoding::utf16_le}) {
    const auto saved = [&](const std::string& text) {
      return yaml::from_utf8(replace_all("# \xC3\xA9\n" + text, "\n", "\r\n"), encoding);
    };
    CHECK(converted(saved(old_file), up) == saved(new_file));
  }
  CHECK(converted("# caf\xE9\n" + old_file, up) == "# caf\xE9\n" + new_file);
}

TEST_CASE("brackets, JSON and anchors keep their style") {
  const auto [older, newer] = GENERATE(table<std::string, std::string>({
      {" {selector: {a: b}, targetPortNumber: 80}", " {selector: {matchLabels: {a: b}}, targetPorts: [{number: 80}]}"},
      {R"( {"targetPortNumber": 80})", R"( {"targetPorts": [{"number": 80}]})"},
      {"\n     selector: &s # c\n      a: b\nlabels: *s",
       "\n     selector:\n      matchLabels: &s # c\n       a: b\nlabels: *s"},
  }));
  CHECK(converted(with_pool(1, older), up) == with_pool(2, newer));
  CHECK(converted(with_pool(2, newer), down) == with_pool(1, older));
}

TEST_CASE("a comment outlives the line that it was on") {
  CHECK(
      converted(with_pool(2, "\n     targetPorts: # a\n     # b\n     - {number: 80} # c\n     appProtocol: http # d"),
                down) == with_pool(1, "\n     # a\n     # b\n     targetPortNumber: 80 # c\n     # d"));
  CHECK_THAT(
      converted(
          service(
              1, "spec:\n  model:\n    lora:\n      adapters:\n      - criticality: Critical # why\n        name: a\n"),
          up),
      Contains("      - # why\n        name: a\n"));
}

TEST_CASE("an edit that would reach other documents or drop a comment is refused") {
  const std::string shared = service(
      1,
      "metadata:\n  annotations: &a\n    k: v\nspec:\n  annotations: *a\n  model: {criticality: Critical, name: m}\n");
  CHECK_THAT(converted(shared, up), Contains("error[cannot-rewrite]"));
  CHECK(convert(test::yaml(shared), up).ok());
  CHECK_THAT(converted(with_pool(2, " {targetPorts: [ # c\n {number: 80}]}"), down), Contains("error[cannot-rewrite]"));
}

TEST_CASE("what would be lost is refused by its field") {
  const auto [text, to, field] = GENERATE(table<std::string, ApiVersion, std::string>({
      {service(2, "spec: {kvCacheOffloading: {cpu: 1Gi}}"), down, "spec.kvCacheOffloading"},
      {service(2, "spec: {prefill: {kvCacheOffloading: {}}}"), down, "spec.prefill.kvCacheOffloading"},
      {service(2, "spec: {model: {lora: {adapters: [{}, {confidential: {}}]}}}"), down,
       "spec.model.lora.adapters[1].confidential"},
      {with_pool(2, " {targetPorts: [{number: 1}, {number: 2}]}"), down, "spec.router.scheduler.pool.spec.targetPorts"},
      {with_pool(2, " {appProtocol: kubernetes.io/h2c}"), down, "spec.router.scheduler.pool.spec.appProtocol"},
      {with_pool(2, " {selector: {app: chat}}"), down, "spec.router.scheduler.pool.spec.selector.app"},
      {service(1, "spec: {model: {lora: {adapters: [{lora: {adapters: [{criticality: Critical}]}}]}}}"), up,
       "spec.model.lora.adapters[0].lora.adapters[0].criticality"},
  }));
  const Conversion result = convert(test::yaml(text), to);
  REQUIRE(result.diagnostics.size() == 1);
  CHECK(result.diagnostics[0].code == "lossy-conversion");
  CHECK(result.diagnostics[0].field == field);
  CHECK(result.document.is_null());
}

TEST_CASE("a value that only the other version refuses stops the conversion") {
  const std::string config = R"(apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata: {name: a}
spec: {router: {route: {http: {spec: {rules: [{matches: [{path: {value: "/{{ .ObjectMeta.Name }}"}}]}]}}}}}
)";
  CHECK_THAT(converted(config, down),
             Contains("error[lossy-conversion]: v1alpha1 cannot hold this") && Contains("in.yaml:4:"));
}

TEST_CASE("a half-converted pool and an unknown version are refused") {
  CHECK_THAT(converted(with_pool(1, " {selector: {matchLabels: {a: b}}}"), up),
             Contains("`matchLabels` is a field of v1alpha2"));
  CHECK_THAT(converted(with_pool(2, " {targetPortNumber: 1}"), down),
             Contains("`targetPortNumber` is a field of v1alpha1"));
  CHECK_FALSE(convert(test::yaml(service(3, "metadata: {name: a}")), up).ok());
}

TEST_CASE("a field that the other version requires is added with a note") {
  const Conversion newer = convert(test::yaml(with_pool(1, " {extensionRef: {name: p}}")), up);
  CHECK(newer.document == test::yaml(with_pool(2, " {endpointPickerRef: {name: p, port: {number: 9002}}}")));
  CHECK(newer.diagnostics.at(0).severity == Severity::note);
  const Conversion older = convert(newer.document, down);
  CHECK(older.document ==
        test::yaml(with_pool(1, " {extensionRef: {name: p, portNumber: 9002, failureMode: FailClose}}")));
  CHECK(older.diagnostics.at(0).severity == Severity::note);
}

TEST_CASE("an annotation that fits no field stays an annotation") {
  const std::string rest = R"(metadata:
  annotations: {internal.serving.kserve.io/model-criticality: Urgent, internal.serving.kserve.io/lora-criticalities: '{"1":"Critical"}'}
spec: {model: {lora: {adapters: [{name: only}]}}}
)";
  CHECK(converted(service(2, rest), down) == service(1, rest));
}

TEST_CASE("every accepted case renders the same objects after conversion") {
  std::size_t compared = 0;
  for (const std::string& path : test::accepted_cases()) {
    for (const ApiVersion to : {down, up}) {
      CAPTURE(path, to);
      Sources sources;
      const TextConversion result = convert_text(sources, path, test::read_file(path), to);
      for (const Diagnostic& found : result.diagnostics) {
        if (found.severity == Severity::error) CHECK(found.code == "lossy-conversion");
      }
      if (!result.ok() || result.converted == 0) continue;
      const test::GoldenRun original(path);
      CHECK(Value(to_yaml(test::GoldenRun(path, result.text, original.options).objects())) ==
            to_yaml(original.objects()));
      if (!original.objects().empty()) ++compared;
    }
  }
  CHECK(compared > 100);
}
