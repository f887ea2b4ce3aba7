#pragma once

#include <cstddef>
#include <string>

#include "llmrender/source.hpp"

namespace llmrender::report {

// A source line as a terminal shows it, and the cells to underline.
struct Excerpt {
  std::string text;
  std::size_t offset = 0;
  std::size_t length = 1;
};

// A long line is clipped to the part around the column.
Excerpt excerpt_of(const Location& location);

}  // namespace llmrender::report
