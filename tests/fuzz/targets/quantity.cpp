#include "k8s/quantity.hpp"

#include "targets.hpp"

namespace llmrender::fuzz {

void parse_quantity(std::string_view input) {
  using k8s::Quantity;
  const std::optional<Quantity> quantity = Quantity::parse(input);
  if (!quantity) return;
  expect(!quantity->canonical().empty(), "a quantity has a canonical form");
  expect(quantity->is_zero() == (quantity->milli_value() == 0), "only zero rounds to zero");
  expect((*quantity < Quantity()) == (quantity->value() < 0), "rounding keeps the sign");

  // Go itself writes some quantities beyond 64 bits as other values.
  if (*quantity > Quantity(1'000'000'000'000'000) || *quantity < Quantity(-1'000'000'000'000'000)) return;
  expect(Quantity::parse(quantity->canonical()) == quantity, "the canonical form has the same value");
  Quantity larger = *quantity;
  larger += Quantity(1);
  expect(larger > *quantity, "adding one makes it larger");
}

}  // namespace llmrender::fuzz
