#pragma once

#include <cstddef>
#include <string_view>

namespace llmrender::yaml {

// The text between two `---` lines. kubectl cuts a file there first, whatever surrounds the line,
// and reads each piece alone.
struct Piece {
  std::size_t separator = 0;  // Where the line before it starts; `begin` if there is none.
  std::size_t begin = 0;
  std::size_t end = 0;
};

// The piece at `at`, which is 0 or the end of the piece before. The last ends at `text.size()`.
Piece piece_at(std::string_view text, std::size_t at);

// Refuses a `---` line that holds more than a comment.
void check_separator(std::string_view text, const Piece& piece);

// Refuses characters that YAML allows only as escapes.
void check_characters(std::string_view text, const Piece& piece);

}  // namespace llmrender::yaml
