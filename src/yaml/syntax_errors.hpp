#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "yaml/fault.hpp"

// A parser stops where it can go no further, which is seldom where the slip is. This finds the slip.
namespace llmrender::yaml {

// What was being read when the parser stopped.
struct Surroundings {
  std::string_view text;  // Up to the end of the document.
  std::size_t document = 0;
  std::size_t last_node = 0;
  std::optional<std::size_t> open_bracket;
};

// One of yaml-cpp's complaints in the user's terms.
Fault reword(std::string_view complaint, std::size_t at, const Surroundings& around);

// The common slip behind a syntax fault, or the fault as it is.
Fault find_cause(Fault fault, const Surroundings& around);

}  // namespace llmrender::yaml
