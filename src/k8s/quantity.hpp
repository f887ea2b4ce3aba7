#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "llmrender/value.hpp"

namespace llmrender::k8s {

// Kubernetes' `resource.Quantity`: an exact decimal that remembers its notation (`1Gi`, `500m`, `1e3`).
class Quantity {
 public:
  Quantity() = default;
  explicit Quantity(std::int64_t whole);

  static std::optional<Quantity> parse(std::string_view text);

  // What Go writes for it: `0.5` gives `500m`, and `1024Mi` gives `1Gi`.
  std::string canonical() const;

  // In whole units and in thousandths, rounded away from zero and kept within 64 bits.
  std::int64_t value() const { return in_units_of(0); }
  std::int64_t milli_value() const { return in_units_of(-3); }

  bool is_zero() const { return digits_.empty(); }
  bool is_negative() const { return negative_; }

  // The sum keeps the left notation, unless the left side is zero. It is exact up to 1e28.
  Quantity& operator+=(const Quantity& other);

  std::strong_ordering operator<=>(const Quantity& other) const;
  bool operator==(const Quantity& other) const { return (*this <=> other) == 0; }

 private:
  enum class Notation : std::uint8_t { decimal, binary, exponent };

  void normalise();
  void round_up_to(std::int64_t exponent);
  void scale_by_1024(int times);
  std::int64_t in_units_of(std::int64_t exponent) const;
  std::string binary_text() const;
  std::string decimal_text() const;

  // The magnitude is digits_ times ten to the exponent_. No zero leads or trails, so zero has no digits.
  std::string digits_;
  std::int64_t exponent_ = 0;
  bool negative_ = false;
  Notation notation_ = Notation::decimal;
  std::string spelling_;  // Set where Go takes the input to be canonical already.
};

// An amount as a manifest holds it, in a text or an integer. Zero if it is absent or malformed.
Quantity quantity_of(const Value& amount);

}  // namespace llmrender::k8s
