#include <catch2/catch.hpp>

#include "go/json.hpp"
#include "go/yaml_text.hpp"
#include "support/files.hpp"
#include "support/values.hpp"

namespace llmrender::go {

// The values of go-odd-text.jsonl are random, and the texts are what Go printed for them.
TEST_CASE("YAML text is what Go prints") {
  const auto file = GENERATE("tests/vectors/go-yaml-text.jsonl", "tests/vectors/go-odd-text.jsonl");
  const auto lines = test::read_lines(file);
  REQUIRE(lines.size() > 100);
  for (const std::string& line : lines) {
    const Value vector = test::yaml(line);
    CHECK(to_yaml_text(vector["value"]) == vector["yaml"].text());
  }
}

TEST_CASE("JSON text is what Go prints") {
  const auto lines = test::read_lines("tests/vectors/go-odd-text.jsonl");
  REQUIRE(lines.size() > 100);
  for (const std::string& line : lines) {
    const Value vector = test::yaml(line);
    CHECK(to_json(vector["value"]) == vector["json"].text());
  }
}

TEST_CASE("a struct's JSON keeps the order of its fields") {
  const Value value = Value::map({{"b", 1}, {"a", Value::list(Value::map({{"z", true}, {"y", "<"}}))}});
  CHECK(to_json(value, KeyOrder::as_given) == R"({"b":1,"a":[{"z":true,"y":"\u003c"}]})");
  CHECK(to_json(value) == R"({"a":[{"y":"\u003c","z":true}],"b":1})");
}

TEST_CASE("invalid UTF-8 becomes U+FFFD in JSON, byte by byte") {
  CHECK(json_escape("a\xE2\x82z\xC0\x80") == R"(a\ufffd\ufffdz\ufffd\ufffd)");
  CHECK(json_unescape("\xFF") == "\uFFFD");
}

TEST_CASE("JSON strings are read as Go reads them") {
  CHECK(json_unescape(R"(<\/\u00e9\n\"\\>)") == "</é\n\"\\>");
  CHECK(json_unescape(R"(\ud83d\ude00 \ud83d \ude00)") == "\U0001F600 \uFFFD \uFFFD");
  for (const char* broken : {"\"", "\n", "\\", "\\x41", "\\u12", "\\u12g4"}) CHECK_FALSE(json_unescape(broken));
}

}  // namespace llmrender::go
