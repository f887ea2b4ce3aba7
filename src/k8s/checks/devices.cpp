#include <algorithm>
#include <array>
#include <optional>

#include "core/text.hpp"
#include "go/ascii.hpp"
#include "k8s/checks/kinds.hpp"
#include "k8s/wording.hpp"

// The API server compiles a device selector. Short of a CEL engine, this finds the slips that no CEL can hold.
namespace llmrender::k8s {
namespace {

bool is_name_character(char c) { return go::is_alphanumeric(c) || c == '_'; }

// The expression with each string literal reduced to `0`; nothing if one is left open.
std::optional<std::string> without_literals(std::string_view text) {
  std::string code;
  for (std::size_t at = 0; at < text.size() && text.substr(at, 2) != "//";) {
    if (text[at] != '"' && text[at] != '\'') {
      code += text[at++];
      continue;
    }
    bool raw = false;
    for (; !code.empty() && contains("rRbB", {&code.back(), 1}); code.pop_back())
      raw = raw || code.back() == 'r' || code.back() == 'R';
    const std::string triple(3, text[at]);
    const std::string_view quote = text.substr(at, text.substr(at, 3) == triple ? 3 : 1);
    for (at += quote.size(); at < text.size() && text.substr(at, quote.size()) != quote;)
      at += text[at] == '\\' && !raw ? 2 : 1;
    if (at >= text.size()) return std::nullopt;
    at += quote.size();
    code += " 0";
  }
  return code;
}

bool brackets_match(std::string_view code) {
  constexpr std::string_view opening = "([{";
  constexpr std::string_view closing = ")]}";
  std::string expected;
  for (const char c : code) {
    if (const std::size_t kind = opening.find(c); kind != std::string_view::npos) expected += closing[kind];
    if (closing.find(c) == std::string_view::npos) continue;
    if (expected.empty() || expected.back() != c) return false;
    expected.pop_back();
  }
  return expected.empty();
}

// The first name that is no field, function, keyword, type or library, and is not `device`.
std::string_view unknown_name(std::string_view code) {
  // Macros bind names of their own.
  constexpr std::array macros{"bind", ".all", ".exists", ".map", ".filter", ".transform", ".opt", ".sortBy"};
  if (std::ranges::any_of(macros, [&](std::string_view macro) { return contains(code, macro); })) return {};

  char previous = ' ';
  while (!(code = trim(code)).empty()) {
    const std::string_view word(code.begin(),
                                std::max(code.begin() + 1, std::ranges::find_if_not(code, is_name_character)));
    code.remove_prefix(word.size());
    const bool stands_alone =
        go::is_letter(word.front()) && previous != '.' && previous != '?' && !trim(code).starts_with('(');
    if (stands_alone && !is_one_of(word, {"device",    "true",    "false",  "null",      "in",    "bool", "int",
                                          "uint",      "double",  "string", "bytes",     "list",  "map",  "type",
                                          "null_type", "cel",     "format", "ip",        "lists", "math", "optional",
                                          "sets",      "strings", "google", "kubernetes"})) {
      return word;
    }
    previous = word.back();
  }
  return {};
}

std::string selector_fault(std::string_view expression) {
  constexpr std::size_t longest = std::size_t{10} * 1024;
  if (expression.size() > longest) return "is longer than 10 KiB";
  const auto code = without_literals(expression);
  if (!code) return "leaves a string open";
  if (!brackets_match(*code)) return "has brackets that do not match";
  const std::string_view trimmed = trim(*code);
  if (!trimmed.empty() &&
      (contains("&|=", trimmed.substr(0, 1)) || contains("&|=<>", trimmed.substr(trimmed.size() - 1)))) {
    return "starts or ends with an operator";
  }
  std::string assignments = *code;
  for (const std::string_view comparison : {"==", "!=", "<=", ">="})
    assignments = replace_all(assignments, comparison, " ");
  if (contains(assignments, "=")) return "has `=` where CEL needs `==`";
  const std::string_view name = unknown_name(*code);
  return name.empty() ? "" : cat("uses ", quoted(name), ", but only `device` is defined");
}

}  // namespace

void check_claim_template(const Value& object, Verdict& verdict) {
  for (const Value& request : object["spec"]["spec"]["devices"]["requests"].items()) {
    const Value& selectors = request["exactly"]["selectors"];
    if (selectors.size() > 32)
      verdict.refused.error("limit-exceeded", selectors, "a claim may have at most 32 device selectors");
    for (const Value& selector : selectors.items()) {
      const Value& expression = selector["cel"]["expression"];
      const std::string fault = selector_fault(expression.text());
      if (fault.empty()) continue;
      verdict.refused.error("invalid-value", expression, cat("the device selector ", shown(expression), " ", fault))
          .hint("each line is a CEL expression of its own, such as `device.driver == 'gpu.nvidia.com'`");
    }
  }
}

}  // namespace llmrender::k8s
