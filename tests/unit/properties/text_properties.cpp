#include <cmath>

#include "core/text.hpp"
#include "k8s/quantity.hpp"
#include "llmrender/yaml.hpp"
#include "property.hpp"
#include "support/values.hpp"
#include "yaml/json.hpp"

using namespace llmrender;
using namespace llmrender::test;

namespace {

// Random bytes would hardly ever hit what is special to YAML.
std::string any_text() {
  constexpr std::string_view parts[] = {"a",
                                        "b c",
                                        " ",
                                        "\n",
                                        "\n\n",
                                        "\t",
                                        "\r",
                                        ":",
                                        ": ",
                                        "#",
                                        " #",
                                        "-",
                                        "- ",
                                        "---",
                                        "...",
                                        "\"",
                                        "'",
                                        "\\",
                                        "{{",
                                        "}",
                                        "[",
                                        ",",
                                        "&",
                                        "*",
                                        "!",
                                        "|",
                                        ">",
                                        "?",
                                        "%",
                                        "<<",
                                        "~",
                                        "0",
                                        "1",
                                        ".",
                                        "e",
                                        "_",
                                        "0x",
                                        "on",
                                        "null",
                                        "\x1b",
                                        "\x7f",
                                        "\xC3\xA9",
                                        "\xC2\x85",
                                        "\xC2\xA0",
                                        "\xE2\x80\xA8",
                                        "\xEF\xBB\xBF",
                                        "\xF0\x9F\x98\x80"};
  std::string text;
  for (int count = between(0, 4); count > 0; --count) text += one_of(parts);
  return text;
}

Value any_scalar() {
  switch (between(0, 7)) {
    case 0:
      return {};
    case 1:
      return flip();
    case 2:
      return *rc::gen::arbitrary<std::int64_t>();
    case 3:  // A whole real would come back as an integer.
      return std::ldexp(2.0 * between(-1000, 1000) + 1, between(-80, -1));
    default:
      return any_text();
  }
}

Value any_value(int depth) {
  if (depth == 0 || between(0, 4) == 0) return any_scalar();
  Value value = flip() ? Value::map() : Value::list();
  for (int count = between(0, 5); count > 0; --count) {
    (value.is_map() ? value.edit(any_text()) : value.push({})) = any_value(depth - 1);
  }
  return value;
}

}  // namespace

TEST_CASE("writing and then reading is the identity") {
  check_property([] {
    const Value value = any_value(4);
    std::string problem;
    RC_ASSERT(test::yaml(to_yaml(value)) == value);
    RC_ASSERT(yaml::parse_embedded_json(to_json(value), {}, problem).value_or(problem) == value);
  });
}

TEST_CASE("a stream reads back the same, with any line ends") {
  check_property([] {
    std::vector<Value> objects;
    for (int count = between(0, 3); count > 0; --count) objects.push_back(Value::map({{"data", any_value(2)}}));
    Sources sources;
    const std::string text = flip() ? to_yaml(objects) : to_json(objects);
    RC_ASSERT(parse_yaml(sources, "in", replace_all(text, "\n", flip() ? "\r\n" : "\n")).documents == objects);
  });
}

TEST_CASE("a quantity's canonical form keeps its value, and is its own canonical form") {
  check_property([] {
    constexpr std::string_view suffixes[] = {"", "n", "m", "k", "M", "G", "Ki", "Mi", "Gi", "e3", "e-2"};
    const std::string fraction = flip() ? "." + std::to_string(between(0, 999)) : "";
    const auto quantity = k8s::Quantity::parse(cat(std::to_string(between(-5000, 5000)), fraction, one_of(suffixes)));
    RC_ASSERT(quantity.has_value());
    const auto again = k8s::Quantity::parse(quantity->canonical());
    RC_ASSERT(again.has_value());
    RC_ASSERT((*again == *quantity));
    RC_ASSERT(again->canonical() == quantity->canonical());
  });
}
