#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

// Moving about in decoded text, whose only line break is LF. Offsets are bytes.
namespace llmrender::yaml {

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

// What the name of an anchor or a tag is made of.
constexpr bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

// The byte at `at`; past the end, a line break.
constexpr char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

// Whether a word that reaches up to `at` ends there.
constexpr bool ends_word(std::string_view text, std::size_t at) {
  return is_blank(byte_at(text, at)) || byte_at(text, at) == '\n';
}

constexpr std::size_t line_start(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

// Where the line's break is, or the end of the text.
constexpr std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

// The start of the following line, or the end of the text.
constexpr std::size_t next_line(std::string_view text, std::size_t at) {
  return std::min(line_end(text, at) + 1, text.size());
}

// From `at` to the end of its line, without the break.
constexpr std::string_view rest_of_line(std::string_view text, std::size_t at) {
  at = std::min(at, text.size());
  return text.substr(at, line_end(text, at) - at);
}

constexpr std::size_t skip_spaces(std::string_view text, std::size_t at) {
  while (byte_at(text, at) == ' ') ++at;
  return at;
}

constexpr std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (is_blank(byte_at(text, at))) ++at;
  return at;
}

// Whether the line holds nothing but blanks and a comment from `at` on.
constexpr bool only_comment_follows(std::string_view text, std::size_t at) {
  const char next = byte_at(text, skip_blanks(text, at));
  return next == '\n' || next == '#';
}

// Skips blanks, comments and line breaks.
constexpr std::size_t skip_filler(std::string_view text, std::size_t at) {
  while (at < text.size() && only_comment_follows(text, at)) at = next_line(text, at);
  return skip_blanks(text, at);
}

}  // namespace llmrender::yaml
