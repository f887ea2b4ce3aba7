#include "yaml/scalars.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/base64.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "yaml/fault.hpp"
#include "yaml/lines.hpp"

namespace llmrender::yaml {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_sign(char c) { return c == '+' || c == '-'; }
std::string_view without_sign(std::string_view text) { return text.substr(!text.empty() && is_sign(text[0]) ? 1 : 0); }

std::optional<Value> keyword(std::string_view text) {
  if (text.empty()) return Value();
  if (text.size() > 5 || std::string_view("yYnNtTfFoO~.+-").find(text[0]) == npos) return std::nullopt;
  if (is_one_of(text, {"true", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "True", "TRUE"})) return Value(true);
  if (is_one_of(text, {"false", "n", "N", "no", "No", "NO", "off", "Off", "OFF", "False", "FALSE"}))
    return Value(false);
  if (is_one_of(text, {"~", "null", "Null", "NULL"})) return Value();
  if (is_one_of(text, {".nan", ".NaN", ".NAN"})) return Value(std::numeric_limits<double>::quiet_NaN());
  if (is_one_of(without_sign(text), {".inf", ".Inf", ".INF"})) {
    return Value((text[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity());
  }
  return std::nullopt;
}

// Go's integer literals, in which a leading 0 means octal.
std::optional<Value> integer(std::string_view text) {
  std::string_view digits = without_sign(text);
  int base = 10;
  if (digits.size() > 1 && digits[0] == '0') {
    const char letter = static_cast<char>(digits[1] | 0x20);
    base = 8;
    if (letter == 'x') base = 16;
    if (letter == 'b') base = 2;
    digits.remove_prefix(letter == 'x' || letter == 'b' || letter == 'o' ? 2 : 1);
  }
  std::uint64_t magnitude = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base);
  if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size()) return std::nullopt;

  const bool negative = text[0] == '-';
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  if (magnitude <= largest + (negative ? 1U : 0U)) return Value(negative ? 0 - magnitude : magnitude);
  if (is_sign(text[0])) return std::nullopt;
  return Value(static_cast<double>(magnitude));
}

std::optional<Value> real(std::string_view text) {
  const std::string_view digits = without_sign(text);
  if (digits.empty() || !(is_digit(digits[0]) || digits[0] == '.')) return std::nullopt;
  double number = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (parsed.ptr != digits.data() + digits.size()) return std::nullopt;
  // Too small is zero, and too large is text.
  if (parsed.ec != std::errc() && digits.find('-') == npos) return std::nullopt;
  return Value(text[0] == '-' ? -number : number);
}

// Underscores may stand anywhere in a number, but after a leading dot only between digits.
bool has_stray_underscore(std::string_view text) {
  for (std::size_t at = text.find('_'); at != npos; at = text.find('_', at + 1)) {
    if (!is_digit(text[at - 1]) || at + 1 == text.size() || !is_digit(text[at + 1])) return true;
  }
  return false;
}

std::optional<Value> number(std::string_view text) {
  if (!is_digit(text[0]) && !is_sign(text[0]) && text[0] != '.') return std::nullopt;
  if (text.find_first_not_of("0123456789abcdefABCDEFxXoO+-._") != npos) return std::nullopt;
  if (text[0] == '.' && has_stray_underscore(text)) return std::nullopt;
  std::string digits(text);
  std::erase(digits, '_');
  std::optional<Value> whole = integer(digits);
  return whole ? std::move(whole) : real(digits);
}

Value binary(std::string_view text, std::size_t at) {
  std::optional<std::string> bytes = decode_base64(text);
  if (!bytes) fail_syntax(at, "the value of a `!!binary` tag is not base64");
  if (!is_utf8(*bytes)) {
    fail_unsupported(at, "a `!!binary` value that is not UTF-8 text is not supported",
                     "kubectl would damage it; drop the tag to keep the base64 text");
  }
  return std::move(*bytes);
}

}  // namespace

Value resolve_plain(std::string_view text) {
  if (std::optional<Value> value = keyword(text)) return std::move(*value);
  if (std::optional<Value> value = number(text)) return std::move(*value);
  return text;
}

Value resolve_tagged(std::string_view tag, std::string_view text, std::size_t at) {
  constexpr std::string_view standard = "tag:yaml.org,2002:";
  const std::string_view type = tag.starts_with(standard) ? tag.substr(standard.size()) : "";
  if (type == "binary") return binary(text, at);
  if (is_one_of(type, {"timestamp", "merge"})) {
    fail_unsupported(at, cat("the tag `!!", type, "` is not supported"), "drop the tag");
  }
  if (!is_one_of(type, {"int", "float", "bool", "null"})) return text;

  Value value = resolve_plain(text);
  if (type == "float" && (value.is_real() || value.is_integer())) return value.real();
  if ((type == "int" && value.is_integer()) || (type == "bool" && value.is_bool()) || (type == "null" && !value)) {
    return value;
  }
  fail_syntax(at, cat("the value does not fit its tag `!!", type, "`"), "drop the tag");
}

Value through_json(Value scalar) {
  const double number = scalar.real();
  if (!scalar.is_real() || std::trunc(number) != number || std::abs(number) >= 0x1p63) return scalar;
  return static_cast<std::int64_t>(number);
}

std::string key_text(const Value& scalar) {
  if (scalar.is_bool()) return scalar.boolean() ? "true" : "false";
  if (scalar.is_integer()) return std::to_string(scalar.integer());
  // A real key passes through 32 bits.
  if (std::abs(scalar.real()) > std::numeric_limits<float>::max()) return scalar.real() < 0 ? "-.inf" : ".inf";
  std::array<char, 32> buffer{};
  const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), static_cast<float>(scalar.real()),
                                     std::chars_format::general);
  return {buffer.data(), written.ptr};
}

bool looks_typed(std::string_view text) {
  if (keyword(text) || text == "<<" || text == "=") return true;
  // Wider than any one reader: numbers in every base, 1:30, dates and times.
  const std::string_view rest = without_sign(text);
  return !rest.empty() && (is_digit(rest[0]) || rest[0] == '.' || rest[0] == '_') &&
         rest.find_first_not_of("0123456789abcdefABCDEFxXoO+-._:,tTZ ") == npos;
}

}  // namespace llmrender::yaml
