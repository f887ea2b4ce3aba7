#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Text as Go sees it: UTF-8, in which each invalid byte reads as U+FFFD.
namespace llmrender::go {

inline constexpr char32_t replacement_rune = 0xFFFD;

struct Rune {
  char32_t code;
  std::size_t size;  // In bytes.

  bool is_invalid() const { return code == replacement_rune && size == 1; }
};

// The rune that starts at `offset`, which must be inside `text`.
Rune rune_at(std::string_view text, std::size_t offset);

// Appends U+FFFD for a surrogate or a code beyond Unicode.
void append_rune(std::string& out, char32_t code);

// Exact up to U+00FF. Beyond it these go by Unicode block, and take unassigned codes for assigned.
bool is_printable(char32_t code);
bool is_unicode_letter(char32_t code);

}  // namespace llmrender::go
