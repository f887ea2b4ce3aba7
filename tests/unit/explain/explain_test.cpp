#include "llmrender/explain.hpp"

#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "llmrender/yaml.hpp"
#include "support/golden.hpp"
#include "support/values.hpp"

namespace llmrender {
namespace {

using Catch::Contains;

const std::string layered = R"(apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata: {name: team, namespace: ml}
spec:
  template:
    containers:
    - name: main
      args: [--from-team]
      env:
      - {name: LOG, value: warn}
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata: {name: chat, namespace: ml}
spec:
  model: {uri: "pvc://weights/small"}
  baseRefs: [{name: team}]
  router: {scheduler: {}}
  template:
    containers:
    - name: main
      args: [--port=1, "a\e[31m # b\n::error::c"]
      env:
      - {name: LOG, value: debug}
      - {name: WHO, value: "{{ .Name }}"}
)";

const std::string main_container = "spec.template.spec.containers[main]";

std::string text_of(const test::GoldenRun& run, std::string_view object, const std::string& field = {}) {
  const Explanation explanation = explain(run.batch, object, field);
  REQUIRE(explanation.ok());
  return to_text(explanation, run.sources);
}

}  // namespace

TEST_CASE("a field shows where it was set and all that it overrode, the latest first") {
  const test::GoldenRun run("chat.yaml", layered);
  const std::string field = main_container + ".env[LOG].value";
  const Value json = test::yaml(to_json(explain(run.batch, "deploy/chat-kserve", field), run.sources));
  const Value& explained = json["services"].at(0)["objects"].at(0)["fields"].at(0);
  CHECK(explained["field"].text() == field);
  CHECK(explained["origin"] == test::yaml("{file: chat.yaml, line: 24, column: 28}"));
  REQUIRE(explained["overrode"].size() == 2);
  CHECK(explained["overrode"].at(0) == test::yaml("{value: warn, origin: {file: chat.yaml, line: 10, column: 28}}"));
  CHECK(explained["overrode"].at(1)["value"].text() == "info");
  CHECK_THAT(
      text_of(run, "deploy/chat-kserve", field),
      Contains("  is debug\n    set at chat.yaml:24\n  overrides warn\n    set at chat.yaml:10\n  overrides info\n"));
}

TEST_CASE("templates, rules and replaced lists are named") {
  const test::GoldenRun run("chat.yaml", layered);
  const auto text = [&](const std::string& field) { return text_of(run, "Deployment/chat-kserve", field); };
  CHECK_THAT(text(main_container + ".env[WHO].value"),
             Contains("made by the template at chat.yaml:25") && Contains("{{ .Name }}"));
  CHECK_THAT(text("spec.template.spec.volumes[kserve-pvc-source].persistentVolumeClaim.claimName"),
             Contains("made by rule ") && Contains("from chat.yaml:16"));
  CHECK_THAT(text(main_container + ".args[--port]"),
             Contains("args as a whole\n  overrides [\"--from-team\"]\n    set at chat.yaml:8"));
}

TEST_CASE("the overview says why each preset was chosen and each object exists") {
  const test::GoldenRun run("chat.yaml", layered);
  const Explanation explanation = explain(run.batch);
  const ExplainedService& service = explanation.services.at(0);
  REQUIRE(service.choices.size() == 3);
  REQUIRE(service.objects.size() == run.objects().size());
  const std::string text = to_text(explanation, run.sources);
  for (const Choice& choice : service.choices)
    CHECK_THAT(text, Contains(choice.object.name) && Contains(choice.reason));
  for (const ExplainedObject& object : service.objects)
    CHECK_THAT(text, Contains(std::string(object.reason->description)));
}

TEST_CASE("objects and fields are addressed as people think") {
  const test::GoldenRun run("chat.yaml", layered);
  const auto [object, field, canonical] = GENERATE(table<std::string, std::string, std::string>({
      {"deployment/chat-kserve", ".spec.template.spec.containers[0].name", main_container + ".name"},
      {"ml/Deployment.apps/chat-kserve", "spec.template.spec.containers.main.args[1]", main_container + ".args[1]"},
      {"deploy/chat-kserve", main_container + ".volumeMounts[/mnt/models]",
       main_container + ".volumeMounts[kserve-pvc-source]"},
      {"deploy/chat-kserve", "metadata.labels.app.kubernetes.io/name", "metadata.labels[app.kubernetes.io/name]"},
      {"deploy/chat-kserve", "metadata.labels[\"llm-d.ai/role\"]", "metadata.labels[llm-d.ai/role]"},
      {"InferencePool", "metadata.name", "metadata.name"},
      {"llmisvc/chat", "spec.model.name", "spec.model.name"},
  }));
  INFO(object << " " << field);
  const Explanation explanation = explain(run.batch, object, field);
  REQUIRE(explanation.ok());
  CHECK(explanation.services.at(0).objects.at(0).field == canonical);
}

TEST_CASE("a miss suggests what is there") {
  const test::GoldenRun run("chat.yaml", layered);
  const auto [object, field, hint] = GENERATE(table<std::string, std::string, std::string>({
      {"Deployment/chat-kserv", "", "did you mean `Deployment/chat-kserve`?"},
      {"Job", "", "`Service/chat-epp-service`"},
      {"deploy", "", "name one of `Deployment/chat-kserve`, `Deployment/chat-kserve-router-scheduler`"},
      {"deploy/chat-kserve", "spec.tempalte", "did you mean `template`?"},
      {"deploy/chat-kserve", main_container + ".env[HF_HOME]", "`WHO`"},
      {"deploy/chat-kserve", main_container + ".args[2]", "from 0 to 1"},
      {"deploy/chat-kserve", "spec..[", "it has `selector`"},
      {"", "spec", "name the object"},
  }));
  const Explanation explanation = explain(run.batch, object, field);
  CHECK(explanation.services.empty());
  REQUIRE_FALSE(explanation.ok());
  CHECK_THAT(explanation.diagnostics.at(0).hint, Contains(hint));
}

TEST_CASE("a value cannot steer the terminal or a CI runner") {
  const test::GoldenRun run("chat.yaml", layered);
  for (const std::string& field : {main_container, main_container + ".args[1]"}) {
    CHECK_THAT(text_of(run, "deploy/chat-kserve", field), Contains("[31m") && !Contains("\x1b") && !Contains("\n::"));
  }
}

TEST_CASE("no Secret's value is explained, whether it won or was overridden") {
  Value secret = "hunter2";
  secret.origin().secret = true;
  Value object = Value::map(
      {{"kind", "Pod"}, {"metadata", Value::map({{"name", "a"}})}, {"kept", secret}, {"lost", Value::list(secret)}});
  object.set("lost", Value::list("plain"));
  const Batch batch{.services = {{.objects = {object}}}};
  for (const std::string_view field : {"", "kept", "lost", "lost[0]"}) {
    const Explanation explanation = explain(batch, "Pod", field);
    for (const std::string& output : {to_text(explanation, Sources()), to_json(explanation, Sources())}) {
      CHECK_THAT(output, Contains("(hidden)") && !Contains("hunter2"));
    }
  }
}

}  // namespace llmrender
