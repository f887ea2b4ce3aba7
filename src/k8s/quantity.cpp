#include "k8s/quantity.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/text.hpp"
#include "go/ascii.hpp"
#include "go/strconv.hpp"

namespace llmrender::k8s {
namespace {

__extension__ using Wide = __int128;

constexpr std::int64_t nano = -9;  // Nothing finer is kept.
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr std::array<std::string_view, 10> decimal_suffixes{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};
constexpr std::array<std::string_view, 7> binary_suffixes{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};

// A quantity as it is written.
struct Written {
  bool negative = false;
  std::string_view whole;  // Without leading zeros.
  std::string_view fraction;
  bool has_digit = false;
  std::int64_t power_of_ten = 0;
  int power_of_1024 = 0;
  bool exponent_notation = false;
};

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, go::is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

bool read_suffix(std::string_view suffix, Written& written) {
  if (const auto* found = std::ranges::find(decimal_suffixes, suffix); found != decimal_suffixes.end()) {
    written.power_of_ten = nano + 3 * (found - decimal_suffixes.begin());
    return true;
  }
  if (const auto* found = std::ranges::find(binary_suffixes, suffix); found != binary_suffixes.end()) {
    written.power_of_1024 = static_cast<int>(found - binary_suffixes.begin());
    return true;
  }
  const auto power =
      suffix.starts_with('e') || suffix.starts_with('E') ? go::parse_int(suffix.substr(1)) : std::nullopt;
  written.power_of_ten = static_cast<std::int32_t>(power.value_or(0));
  written.exponent_notation = true;
  return power.has_value();
}

std::optional<Written> read(std::string_view text) {
  if (text.empty()) return std::nullopt;
  Written written;
  written.negative = text.starts_with('-');
  if (written.negative || text.starts_with('+')) text.remove_prefix(1);
  written.whole = take_digits(text);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    written.fraction = take_digits(text);
  }
  written.has_digit = !written.whole.empty() || !written.fraction.empty();
  written.whole.remove_prefix(std::min(written.whole.find_first_not_of('0'), written.whole.size()));
  if (!read_suffix(text, written)) return std::nullopt;
  return written;
}

// Whether Go reads it with 64-bit arithmetic, where it is more lenient.
bool takes_fast_path(const Written& written) {
  const auto whole = std::max<std::int64_t>(std::ssize(written.whole), 1);
  const auto fraction = std::ssize(written.fraction);
  if (written.power_of_1024 > 0) return fraction == 0 && whole + std::int64_t{3} * written.power_of_1024 <= 14;
  return whole + fraction <= 18 && written.power_of_ten - fraction >= nano;
}

// On its fast path Go guesses that a text is canonical, and then writes it back as it is: `+1`, `007`, `1.250`.
bool looks_canonical(const Written& written) {
  if (written.whole.empty() || !takes_fast_path(written)) return false;
  if (written.power_of_1024 > 0) return *go::parse_int(written.whole) % 8 != 0;
  return (written.power_of_ten - std::ssize(written.fraction)) % 3 == 0 &&
         !cat(written.whole, written.fraction).ends_with("000");
}

// `digits` followed by `zeros`, or a number beyond any sum's reach if that is too long.
Wide widen(std::string_view digits, std::int64_t zeros) {
  constexpr std::int64_t most_digits = 37;
  if (digits.empty()) return 0;
  if (std::ssize(digits) + zeros > most_digits) return Wide{1} << 123;
  Wide number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  for (; zeros > 0; --zeros) number *= 10;
  return number;
}

std::string digits_of(Wide number) {
  if (number > 0 && number <= largest) return std::to_string(static_cast<std::int64_t>(number));
  std::string digits;
  for (; number != 0; number /= 10) digits += static_cast<char>('0' + (number < 0 ? -(number % 10) : number % 10));
  std::ranges::reverse(digits);
  return digits;
}

// Multiplies a number in decimal digits by `factor`, and adds `carry`.
void multiply_add(std::string& digits, std::int64_t factor, std::int64_t carry) {
  for (std::size_t index = digits.size(); index-- > 0; carry /= 10) {
    carry += (digits[index] - '0') * factor;
    digits[index] = static_cast<char>('0' + carry % 10);
  }
  digits.insert(0, digits_of(carry));
}

}  // namespace

Quantity::Quantity(std::int64_t whole) : digits_(digits_of(whole)), negative_(whole < 0) { normalise(); }

std::optional<Quantity> Quantity::parse(std::string_view text) {
  const auto written = read(text);
  if (!written || (!written->has_digit && !takes_fast_path(*written))) return std::nullopt;

  Quantity quantity;
  quantity.digits_ = cat(written->whole, written->fraction);
  quantity.exponent_ = written->power_of_ten - std::ssize(written->fraction);
  quantity.negative_ = written->negative;
  if (written->exponent_notation) quantity.notation_ = Notation::exponent;
  if (written->power_of_1024 > 0) quantity.scale_by_1024(written->power_of_1024);
  quantity.normalise();
  quantity.round_up_to(nano);
  if (looks_canonical(*written)) quantity.spelling_ = text;
  return quantity;
}

void Quantity::normalise() {
  const std::size_t length = digits_.find_last_not_of('0') + 1;
  exponent_ += static_cast<std::int64_t>(digits_.size() - length);
  digits_.resize(length);
  digits_.erase(0, digits_.find_first_not_of('0'));
  if (is_zero()) {
    exponent_ = 0;
    negative_ = false;
  }
}

void Quantity::round_up_to(std::int64_t exponent) {
  if (is_zero() || exponent_ >= exponent) return;
  digits_.resize(static_cast<std::size_t>(std::max<std::int64_t>(std::ssize(digits_) - (exponent - exponent_), 0)));
  multiply_add(digits_, 1, 1);
  exponent_ = exponent;
  normalise();
}

// Binary quantities are capped at the largest int64.
void Quantity::scale_by_1024(int times) {
  notation_ = Notation::binary;
  for (; times > 0; times -= 3) multiply_add(digits_, std::int64_t{1} << (10 * std::min(times, 3)), 0);
  normalise();
  if (std::ssize(digits_) + exponent_ >= 19 && in_units_of(0) / largest != 0) {
    digits_ = digits_of(largest);
    exponent_ = 0;
  }
}

std::int64_t Quantity::in_units_of(std::int64_t exponent) const {
  Quantity rounded = *this;
  rounded.round_up_to(exponent);
  const auto size =
      static_cast<std::int64_t>(std::min<Wide>(widen(rounded.digits_, rounded.exponent_ - exponent), largest));
  return negative_ ? -size : size;
}

Quantity& Quantity::operator+=(const Quantity& other) {
  const auto nanos = [](const Quantity& part) {
    return widen(part.digits_, part.exponent_ - nano) * (part.negative_ ? -1 : 1);
  };
  const Wide sum = nanos(*this) + nanos(other);
  if (is_zero()) notation_ = other.notation_;
  digits_ = digits_of(sum);
  exponent_ = nano;
  negative_ = sum < 0;
  spelling_.clear();
  normalise();
  return *this;
}

std::strong_ordering Quantity::operator<=>(const Quantity& other) const {
  const auto sign = [](const Quantity& side) { return side.negative_ ? -1 : static_cast<int>(!side.is_zero()); };
  if (sign(*this) != sign(other)) return sign(*this) <=> sign(other);
  auto order = std::ssize(digits_) + exponent_ <=> std::ssize(other.digits_) + other.exponent_;
  if (order == 0) order = digits_ <=> other.digits_;
  return negative_ ? 0 <=> order : order;
}

std::string Quantity::canonical() const {
  if (!spelling_.empty()) return spelling_;
  if (is_zero()) return "0";
  const bool binary = notation_ == Notation::binary && exponent_ >= 0 && widen(digits_, exponent_) >= 1024;
  return cat(negative_ ? "-" : "", binary ? binary_text() : decimal_text());
}

std::string Quantity::binary_text() const {
  Wide number = widen(digits_, exponent_);
  std::size_t power = 0;
  for (; number % 1024 == 0 && power + 1 < binary_suffixes.size(); ++power) number /= 1024;
  return cat(digits_of(number), binary_suffixes.at(power));
}

std::string Quantity::decimal_text() const {
  const std::int64_t zeros = (exponent_ % 3 + 3) % 3;
  const std::int64_t power = exponent_ - zeros;
  std::string text = digits_ + std::string(static_cast<std::size_t>(zeros), '0');
  if (notation_ == Notation::exponent) return power == 0 ? text : cat(text, "e", std::to_string(power));
  // Past the last suffix Go writes none, so that `1000E` comes out as `1`.
  const auto index = static_cast<std::size_t>((power - nano) / 3);
  return index < decimal_suffixes.size() ? cat(text, decimal_suffixes.at(index)) : text;
}

Quantity quantity_of(const Value& amount) {
  return amount.is_integer() ? Quantity(amount.integer()) : Quantity::parse(amount.text()).value_or(Quantity());
}

}  // namespace llmrender::k8s
