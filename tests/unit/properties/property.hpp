#pragma once

#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <cstdlib>

namespace llmrender::test {

// The seed is fixed, so a run is repeatable. For other cases, or more: RC_PARAMS='seed=7 max_success=5000'.
template <class Property>
void check_property(const Property& property) {
  ::setenv("RC_PARAMS", "seed=1 max_success=100", /*overwrite=*/0);
  CHECK(rc::check(Catch::getResultCapture().getCurrentTestName(), property));
}

inline bool flip() { return *rc::gen::arbitrary<bool>(); }

// From `low` to `high`, however early in the run.
inline int between(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

template <class Choices>
auto one_of(const Choices& choices) {
  return *(std::begin(choices) + between(0, static_cast<int>(std::size(choices)) - 1));
}

}  // namespace llmrender::test
