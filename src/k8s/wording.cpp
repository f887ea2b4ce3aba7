#include "k8s/wording.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace llmrender::k8s {

std::string quoted(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.empty()) return "`\"\"`";
  std::size_t length = std::min(text.size(), longest);
  while (length < text.size() && length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  return cat("`", replace_all(text.substr(0, length), "\n", "\\n"), length < text.size() ? "..." : "", "`");
}

std::string shown(const Value& value) {
  if (value.origin().secret) return "a value from a Secret";
  switch (value.kind()) {
    case Value::Kind::null:
      return "null";
    case Value::Kind::boolean:
      return value.boolean() ? "`true`" : "`false`";
    case Value::Kind::integer:
      return std::to_string(value.integer());
    case Value::Kind::real:
      return fmt::format("{}", value.real());
    case Value::Kind::string:
      return quoted(value.text());
    case Value::Kind::list:
      return "a list";
    case Value::Kind::map:
      return "a map";
  }
  return {};
}

std::string alternatives(std::span<const std::string_view> choices) {
  std::string text;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (index > 0) text += index + 1 == choices.size() ? " or " : ", ";
    text += quoted(choices[index]);
  }
  return text;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known, std::string_view otherwise) {
  const std::string_view meant = nearest(word, known);
  return meant.empty() ? std::string(otherwise) : cat("did you mean `", meant, "`?");
}

std::string hint_among(std::string_view word, std::span<const std::string_view> choices) {
  std::string_view meant = nearest(word, choices);
  for (const std::string_view choice : choices) {
    if (equals_ignoring_case(word, choice)) meant = choice;
  }
  return meant.empty() ? "use " + alternatives(choices) : cat("did you mean `", meant, "`?");
}

}  // namespace llmrender::k8s
