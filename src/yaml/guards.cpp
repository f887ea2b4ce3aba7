#include "yaml/guards.hpp"

#include <algorithm>
#include <utility>

#include "core/utf8.hpp"
#include "yaml/fault.hpp"
#include "yaml/lines.hpp"

namespace llmrender::yaml {
namespace {

constexpr std::size_t npos = std::string_view::npos;

void check_escapes(std::string_view quoted, std::size_t at) {
  for (std::size_t i = quoted.find('\\'); i != npos; i = quoted.find('\\', i + 2)) {
    if (byte_at(quoted, i + 1) == '/') {
      fail_syntax(at + i, "the escape `\\/` is JSON's, and kubectl refuses it in YAML", "write `/` alone");
    }
  }
}

// yaml-cpp leaves `\N` and `\_` as single bytes, which are not UTF-8.
void repair_escapes(std::string& value) {
  if (value.find_first_of("\x85\xA0") == npos) return;
  std::string repaired;
  for (std::size_t at = 0; at < value.size();) {
    const Character character = character_at(value, at);
    append_utf8(repaired, character.valid ? character.code : static_cast<unsigned char>(value[at]));
    at += character.size;
  }
  value = std::move(repaired);
}

// Blank lines before the closing quote are line breaks, of which yaml-cpp keeps one at most.
void restore_final_breaks(std::string_view quoted, std::string& value) {
  const std::string_view inner = quoted.substr(0, quoted.size() - 1);
  const auto breaks = std::ranges::count(inner.substr(inner.find_last_not_of(" \t\n") + 1), '\n');
  if (breaks < 2) return;
  const std::size_t kept = value.empty() ? 0 : 1;
  value.append(static_cast<std::size_t>(breaks) - 1 - kept, '\n');
}

}  // namespace

std::size_t skip_properties(std::string_view text, std::size_t at) {
  while (byte_at(text, at) == '&' || byte_at(text, at) == '!') {
    const char* const ends = byte_at(text, at + 1) == '<' ? " \t\n" : " \t\n,]}";
    at = skip_filler(text, std::min(text.find_first_of(ends, at), text.size()));
  }
  return at;
}

std::size_t quoted_end(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size(); ++at) {
    const bool escapes_next = quote == '"' ? text[at] == '\\' : text[at] == quote && byte_at(text, at + 1) == quote;
    if (escapes_next) {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return npos;
}

void check_tag(std::string_view text, std::size_t node) {
  std::size_t at = node;
  if (byte_at(text, at) == '&') at = skip_filler(text, std::min(text.find_first_of(" \t\n,]}", at), text.size()));
  if (byte_at(text, at) != '!') return;
  std::size_t end = at + (byte_at(text, at + 1) == '!' ? 2 : 1);
  while (is_name_character(byte_at(text, end))) ++end;
  if (ends_word(text, end)) return;
  fail_unsupported(at, "only tags of the forms `!name` and `!!name` are supported",
                   "if this is text that starts with `!`, put it in quotes");
}

void check_anchor_name(std::string_view name, std::size_t at) {
  if (std::ranges::all_of(name, is_name_character)) return;
  fail_syntax(at, "an anchor's name may hold only letters, digits, `-` and `_`",
              "if this is text that starts with `&`, put it in quotes");
}

std::string read_quoted(std::string_view quoted, std::size_t at, std::string value) {
  if (quoted.starts_with('"') && quoted.find('\\') != npos) {
    check_escapes(quoted, at);
    repair_escapes(value);
  }
  restore_final_breaks(quoted, value);
  return value;
}

void check_block_properties(std::string_view text, std::size_t node, std::size_t end) {
  const std::size_t line = line_start(text, node);
  if (text[node] == '|' || text[node] == '>' || text.find_first_not_of(" -", line) < node) return;
  const std::size_t first = text.find_first_not_of(" \n", next_line(text, node));
  if (first >= end || first - line_start(text, first) > node - line) return;
  fail_unsupported(node, "an anchor or tag before `|` or `>` is not supported here at this indentation",
                   "indent the text further than the anchor or tag");
}

void check_plain_in_flow(std::string_view text, std::size_t at, std::string_view value) {
  constexpr std::string_view quote_it = "put the value in quotes";
  if (value.starts_with(':')) {
    fail_syntax(at, "inside `[]` or `{}`, unquoted text may not start with `:`", std::string(quote_it));
  }
  // kubectl takes this colon for a part of the text, and yaml-cpp for the end of a key.
  const std::size_t end = skip_blanks(text, at + value.size());
  if (byte_at(text, end) == ':' && !ends_word(text, end + 1)) {
    fail_unsupported(end, "a `:` directly before `,`, `]` or `}` is not supported",
                     "add a space after it for an empty value, or " + std::string(quote_it));
  }
}

void check_tabs(std::string_view text, std::size_t from, std::size_t to, std::optional<std::size_t> plain_indent) {
  text = text.substr(0, to);
  if (from >= text.size()) return;
  const bool starts_line = from == 0 || text[from - 1] == '\n';
  for (std::size_t line = starts_line ? from : next_line(text, from); line < text.size();
       line = next_line(text, line)) {
    const bool continues = plain_indent && skip_spaces(text, line) - line > *plain_indent;
    if (byte_at(text, skip_blanks(text, line)) == '#') plain_indent.reset();
    const std::size_t first = text.find_first_not_of(" -", line);
    if (!continues && byte_at(text, first) == '\t') {
      fail_syntax(first, std::string(tab_message), std::string(tab_hint));
    }
  }
}

}  // namespace llmrender::yaml
