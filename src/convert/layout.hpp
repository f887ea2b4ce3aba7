#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "llmrender/value.hpp"

// How a file that parsed is laid out: a Value knows where it starts, and these find the rest.
namespace llmrender::conversion {

// Where one `key: value` is written.
struct MemberText {
  std::size_t key = 0;
  std::size_t key_end = 0;
  std::size_t after_colon = 0;
  std::size_t end = 0;     // In a block map, the end of its last line, with any comment.
  std::size_t column = 0;  // If only indentation and dashes stand before the key.
  bool starts_line = false;
  bool in_brackets = false;
};

// `value` is a member of `map`.
MemberText locate_member(std::string_view text, const Value& map, const Value& value);

// Each from its `#` on.
std::vector<std::string_view> comments_in(std::string_view text);

// By how much the file's first list is indented under its key.
std::size_t list_indent(std::string_view text);

// On one line, in brackets. With `json`, every string is quoted.
std::string flow_text(const Value& value, bool json);

}  // namespace llmrender::conversion
