#include "convert/layout.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "yaml/guards.hpp"
#include "yaml/lines.hpp"
#include "yaml/quoted_scalar.hpp"
#include "yaml/spelling.hpp"

namespace llmrender::conversion {
namespace {

using yaml::byte_at;

bool follows(std::string_view text, std::size_t at, std::string_view characters) {
  return at == 0 || contains(characters, text.substr(at - 1, 1));
}

bool starts_comment(std::string_view text, std::size_t at) { return text[at] == '#' && follows(text, at, " \t\n"); }

// Past the quoted text or the single character at `at`.
std::size_t step(std::string_view text, std::size_t at) {
  const bool starts_quote = (text[at] == '"' || text[at] == '\'') && follows(text, at, " \t\n[{,:");
  const std::size_t end = starts_quote ? yaml::quoted_end(text, at) : std::string_view::npos;
  return end == std::string_view::npos ? at + 1 : end;
}

std::size_t key_end(std::string_view text, std::size_t at) {
  if (text[at] == '"' || text[at] == '\'') return step(text, at);
  while (at < text.size() && !(text[at] == ':' && yaml::ends_word(text, at + 1))) ++at;
  return at;
}

std::size_t end_in_brackets(std::string_view text, std::size_t at) {
  std::size_t end = at;
  for (std::size_t depth = 0; at < text.size();) {
    const char c = text[at];
    if (depth == 0 && (c == ',' || c == ']' || c == '}')) break;
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    const bool is_filler = starts_comment(text, at) || yaml::ends_word(text, at);
    at = starts_comment(text, at) ? yaml::line_end(text, at) : step(text, at);
    if (!is_filler) end = at;
  }
  return end;
}

// A member goes on for as long as lines are deeper than its key, or start an item or close a bracket under it.
std::size_t end_in_block(std::string_view text, std::size_t key, std::size_t column) {
  std::size_t end = yaml::line_end(text, key);
  for (std::size_t line = end + 1; line < text.size(); line = yaml::next_line(text, line)) {
    const std::size_t first = yaml::skip_spaces(text, line);
    const char c = byte_at(text, first);
    const bool hangs = c == ']' || c == '}' || (c == '-' && yaml::ends_word(text, first + 1));
    if (c != '\n' && first - line + (hangs ? 1 : 0) > column) {
      end = yaml::line_end(text, line);
    } else if (!yaml::only_comment_follows(text, line)) {
      break;
    }
  }
  return end;
}

void append_flow_string(std::string& out, std::string_view text, bool json) {
  if (json || text.find_first_of(",[]{}?:") != std::string_view::npos) {
    yaml::append_double_quoted(out, text);
  } else {
    yaml::append_text(out, text);
  }
}

bool is_in_brackets(std::string_view text, const Value& collection) {
  const char first = byte_at(text, yaml::skip_properties(text, collection.origin().position.offset));
  return first == '{' || first == '[';
}

}  // namespace

MemberText locate_member(std::string_view text, const Value& map, const Value& value) {
  MemberText member{.key = value.origin().key.offset, .in_brackets = is_in_brackets(text, map)};
  member.key_end = key_end(text, member.key);
  member.after_colon = std::min(yaml::skip_filler(text, member.key_end) + 1, text.size());
  const std::string_view before = text.substr(0, member.key);
  member.column = member.key - (before.find_last_not_of(" \t-") + 1);
  member.starts_line = follows(text, before.find_last_not_of(" \t") + 1, "\n");
  member.end =
      member.in_brackets ? end_in_brackets(text, member.after_colon) : end_in_block(text, member.key, member.column);
  return member;
}

std::vector<std::string_view> comments_in(std::string_view text) {
  std::vector<std::string_view> comments;
  for (std::size_t at = 0; at < text.size();) {
    if (starts_comment(text, at)) {
      at += comments.emplace_back(yaml::rest_of_line(text, at)).size();
    } else {
      at = step(text, at);
    }
  }
  return comments;
}

std::size_t list_indent(std::string_view text) {
  for (std::size_t colon = text.find(":\n"); colon != std::string_view::npos; colon = text.find(":\n", colon + 1)) {
    const std::size_t dash = yaml::skip_spaces(text, colon + 2);
    if (!text.substr(dash).starts_with("- ")) continue;
    const std::size_t line = yaml::line_start(text, colon);
    const std::size_t key_column = text.find_first_not_of(" -", line) - line;
    return std::max(dash - (colon + 2), key_column) - key_column;
  }
  return 0;
}

std::string flow_text(const Value& value, bool json) {
  std::string out;
  for (const Value& item : value.items()) out += cat(out.empty() ? "" : ", ", flow_text(item, json));
  for (const auto& [key, member] : value.members()) {
    if (!out.empty()) out += ", ";
    append_flow_string(out, key, json);
    out += cat(": ", flow_text(member, json));
  }
  if (value.is_list()) return cat("[", out, "]");
  if (value.is_map()) return cat("{", out, "}");
  if (value.is_string()) {
    append_flow_string(out, value.text(), json);
  } else {
    yaml::append_literal(out, value);
  }
  return out;
}

}  // namespace llmrender::conversion
