#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Go's notation for numbers and strings, which templates and Go's YAML library both borrow.
namespace llmrender::go {

struct IntegerLiteral {
  std::uint64_t magnitude = 0;
  bool negative = false;

  std::optional<std::int64_t> as_int64() const;
};

// A sign, a prefix `0x`, `0o`, `0b` or `0`, and digits that underscores may separate.
std::optional<IntegerLiteral> read_integer_literal(std::string_view text);

// A decimal or hexadecimal float. Nothing if it is malformed or too large.
std::optional<double> read_float_literal(std::string_view text);

// The bytes that a literal in double quotes or backticks stands for.
std::optional<std::string> read_string_literal(std::string_view text);

// The code that a literal in single quotes stands for.
std::optional<char32_t> read_rune_literal(std::string_view text);

// `text` between two `quote`s, with Go's escapes.
std::string string_literal(std::string_view text, char quote = '"', bool ascii_only = false);

// The shortest digits that read back as `number`. The exponent form, with at least two digits, is
// used for decimal exponents below `lowest_plain` or above `highest_plain`.
std::string shortest_float(double number, int lowest_plain, int highest_plain);

}  // namespace llmrender::go
