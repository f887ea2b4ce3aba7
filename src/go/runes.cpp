#include "go/runes.hpp"

#include <algorithm>
#include <initializer_list>

namespace llmrender::go {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

bool within(char32_t code, std::initializer_list<Range> ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [code](Range range) { return code >= range.first && code <= range.last; });
}

bool is_encodable(char32_t code) { return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF); }

std::size_t encoded_size(char32_t code) {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

}  // namespace

Rune rune_at(std::string_view text, std::size_t offset) {
  constexpr Rune invalid{replacement_rune, 1};
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC0 || lead > 0xF7) return invalid;
  const std::size_t size = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (size > text.size() - offset) return invalid;
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(offset + 1, size - 1)) {
    const auto bits = static_cast<unsigned char>(byte);
    if ((bits & 0xC0U) != 0x80) return invalid;
    code = code << 6U | (bits & 0x3FU);
  }
  return is_encodable(code) && encoded_size(code) == size ? Rune{code, size} : invalid;
}

void append_rune(std::string& out, char32_t code) {
  if (!is_encodable(code)) code = replacement_rune;
  const std::size_t size = encoded_size(code);
  const unsigned lead = size == 1 ? 0U : 0xF00U >> size;
  out += static_cast<char>(lead | code >> (6 * (size - 1)));
  for (std::size_t rest = size - 1; rest > 0; --rest) {
    out += static_cast<char>(0x80U | (code >> (6 * (rest - 1)) & 0x3FU));
  }
}

bool is_printable(char32_t code) {
  return is_encodable(code) && !within(code, {{0, 0x1F},
                                              {0x7F, 0xA0},
                                              {0xAD, 0xAD},
                                              {0x1680, 0x1680},
                                              {0x2000, 0x200F},
                                              {0x2028, 0x202F},
                                              {0x205F, 0x206F},
                                              {0x3000, 0x3000},
                                              {0xE000, 0xF8FF},
                                              {0xFEFF, 0xFEFF},
                                              {0xFFF0, 0xFFFB},
                                              {0xFFFE, 0xFFFF},
                                              {0xE0000, 0x10FFFF}});
}

bool is_letter(char32_t code) {
  return within(code, {{'a', 'z'},
                       {'A', 'Z'},
                       {0xAA, 0xAA},
                       {0xB5, 0xB5},
                       {0xBA, 0xBA},
                       {0xC0, 0xD6},
                       {0xD8, 0xF6},
                       {0xF8, 0x2C1},
                       {0x370, 0x1FFF},
                       {0x3040, 0xD7FF},
                       {0x20000, 0x323AF}});
}

}  // namespace llmrender::go
