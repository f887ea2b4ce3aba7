#include "go/strconv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/text.hpp"
#include "go/ascii.hpp"

namespace llmrender::go {
namespace {

template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

// Whether a number that no double can hold is too small, rather than too large.
bool underflows(std::string_view text, char exponent_mark) {
  const std::string lower = to_lower(text);
  const Cut parts = cut(lower, {&exponent_mark, 1});
  if (parts.found) return parts.after.starts_with('-');
  return trim(cut(parts.before, ".").before, "0").empty();
}

// Underscores may stand between digits. Any other stays, and spoils the number.
std::string without_separators(std::string_view text, bool hex) {
  const auto is_figure = hex ? is_hex_digit : is_digit;
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool after_figure = at == 0 ? hex : is_figure(text[at - 1]);
    if (text[at] != '_' || !after_figure || at + 1 == text.size() || !is_figure(text[at + 1])) plain += text[at];
  }
  return plain;
}

std::int64_t nanoseconds_in(std::string_view unit) {
  struct Unit {
    std::string_view name;
    std::int64_t size;
  };
  static constexpr std::array<Unit, 8> units{{{"ns", 1},
                                              {"us", 1'000},
                                              {"µs", 1'000},
                                              {"μs", 1'000},
                                              {"ms", 1'000'000},
                                              {"s", 1'000'000'000},
                                              {"m", 60'000'000'000},
                                              {"h", 3'600'000'000'000}}};
  const auto* found = std::ranges::find(units, unit, &Unit::name);
  return found == units.end() ? 0 : found->size;
}

// Removes one number and its unit, as in `1.5h`.
std::optional<std::int64_t> take_span(std::string_view& text) {
  const std::string_view whole = take_while(text, is_digit);
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    fraction = take_while(text, is_digit).substr(0, 18);
  }
  const std::int64_t unit = nanoseconds_in(take_while(text, [](char c) { return c != '.' && !is_digit(c); }));
  const auto count = whole.empty() ? 0 : parse_int(whole);
  if ((whole.empty() && fraction.empty()) || unit == 0 || !count) return std::nullopt;

  const double step = static_cast<double>(unit) / std::pow(10.0, static_cast<double>(fraction.size()));
  const auto rest = static_cast<std::int64_t>(static_cast<double>(parse_int(fraction).value_or(0)) * step);
  if (*count > (std::numeric_limits<std::int64_t>::max() - rest) / unit) return std::nullopt;
  return *count * unit + rest;
}

}  // namespace

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::optional<bool> parse_bool(std::string_view text) {
  if (is_one_of(text, {"1", "t", "T", "true", "True", "TRUE"})) return true;
  if (is_one_of(text, {"0", "f", "F", "false", "False", "FALSE"})) return false;
  return std::nullopt;
}

std::optional<std::int64_t> parse_int(std::string_view text) {
  if (text.starts_with("+-")) return std::nullopt;
  text = without_prefix(text, "+");
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<double> parse_float(std::string_view text) {
  if (equals_ignoring_case(text, "nan")) return std::numeric_limits<double>::quiet_NaN();
  const double sign = take_sign(text) ? -1 : 1;
  if (equals_ignoring_case(text, "inf") || equals_ignoring_case(text, "infinity")) {
    return sign * std::numeric_limits<double>::infinity();
  }
  const bool hex = equals_ignoring_case(text.substr(0, 2), "0x");
  const std::string digits = without_separators(text.substr(hex ? 2 : 0), hex);
  text = digits;
  if (text.empty() || !(is_hex_digit(text.front()) || text.front() == '.')) return std::nullopt;
  if (hex && text.find_first_of("pP") == std::string_view::npos) return std::nullopt;

  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number,
                                            hex ? std::chars_format::hex : std::chars_format::general);
  if (end != text.data() + text.size()) return std::nullopt;
  if (error != std::errc() && !underflows(text, hex ? 'p' : 'e')) return std::nullopt;
  return sign * number;
}

std::optional<std::int64_t> parse_duration(std::string_view text) {
  const bool negative = take_sign(text);
  if (text == "0") return 0;
  std::int64_t total = 0;
  do {
    const auto span = take_span(text);
    if (!span || *span > std::numeric_limits<std::int64_t>::max() - total) return std::nullopt;
    total += *span;
  } while (!text.empty());
  return negative ? -total : total;
}

}  // namespace llmrender::go
