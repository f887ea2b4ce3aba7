#include <catch2/catch.hpp>

#include "llmrender/nlohmann.hpp"
#include "llmrender/yaml.hpp"
#include "support/files.hpp"
#include "support/values.hpp"

using namespace llmrender;

TEST_CASE("YAML is written as people write it") {
  const Value object = test::yaml(R"({spec: {ports: [{port: 80, name: http}], args: ["--a=1", "8000", "{\"b\": 1}"],
      script: "one\n\n  two\n", empty: {}, none: [], nested: [[1, 2], null], ratio: 0.5, tiny: 1e-7},
      metadata: {name: a}, kind: X, apiVersion: v1})");
  CHECK(to_yaml(std::vector{object}) == R"(---
apiVersion: v1
kind: X
metadata:
  name: a
spec:
  ports:
  - name: http
    port: 80
  args:
  - --a=1
  - "8000"
  - '{"b": 1}'
  script: |
    one

      two
  empty: {}
  none: []
  nested:
  - - 1
    - 2
  - null
  ratio: 0.5
  tiny: 1.0e-07
)");
}

TEST_CASE("what only other YAML readers would take for a number or date is quoted too") {
  for (const std::string text : {"1:30", "2001-12-14", "2001-12-14T21:59:43Z", "=", "1e400", "<<"}) {
    CHECK(to_yaml(Value(text)) == '"' + text + "\"\n");
  }
}

TEST_CASE("tricky strings come back as they were, as keys and as values") {
  Value texts = from_nlohmann(nlohmann::json::parse(test::read_file("tests/unit/yaml/tricky-strings.json")));
  REQUIRE(texts.size() > 70);
  texts.push(std::string(2000, 'k'));
  for (const Value& text : texts.items()) {
    const Value object =
        Value::map({{text.text(), text}, {"in a list", Value::list(text, Value::map({{text.text(), 1}}))}});
    CHECK(test::yaml(to_yaml(object)) == object);
    CHECK(from_nlohmann(nlohmann::json::parse(to_json(object))) == object);
  }
}

TEST_CASE("JSON is indented, and several objects make a List") {
  CHECK(to_json(std::vector{test::yaml("{a: ['[', {}, []]}")}) == R"({
  "apiVersion": "v1",
  "kind": "List",
  "items": [
    {
      "a": [
        "[",
        {},
        []
      ]
    }
  ]
}
)");
  CHECK(to_json(Value("a\xFF")) == "\"a\\ufffd\"\n");
}

TEST_CASE("values convert to and from nlohmann::json") {
  const Value value = test::yaml("{z: [1, 1.5, true, null, text, [], {}], a: {}}");
  CHECK(to_nlohmann<nlohmann::ordered_json>(value).dump() == R"({"z":[1,1.5,true,null,"text",[],{}],"a":{}})");
  CHECK(from_nlohmann(to_nlohmann(value)) == value);
  CHECK(from_nlohmann(nlohmann::json(18446744073709551615U)).is_real());
}
