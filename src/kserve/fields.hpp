#pragma once

#include <string>

#include "core/origins.hpp"

// Reading optional fields without losing their origins.
namespace llmrender::kserve {

inline Value or_else(const Value& value, const Value& otherwise) { return value ? value : otherwise; }

// An integer in decimal; null stays null.
inline Value number_text(const Value& number) {
  return number ? derived(number, std::to_string(number.integer())) : Value();
}

}  // namespace llmrender::kserve
