#pragma once

#include <string>
#include <string_view>

#include "llmrender/describe.hpp"

namespace llmrender::analysis {

// Writes any text so that it is safe for a terminal, and in colour if that is wanted.
struct Pen {
  enum class Ink : std::uint8_t { plain, bold, faint, accent, good };

  std::string operator()(Ink ink, std::string_view text) const;

  bool color = false;
};

// The ways of a service's requests as a tree, with a picture of each workload's pods.
std::string draw(const Topology& topology, Pen pen);

}  // namespace llmrender::analysis
