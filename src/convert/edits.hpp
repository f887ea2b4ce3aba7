#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace llmrender::conversion {

// Replaces a range of a file's decoded text.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;

  friend bool operator==(const Edit&, const Edit&) = default;
};

// Makes the edits in the file's own `bytes`, so that its encoding, line ends and stray bytes survive. Insertions at
// one place keep their order. Fails if edits overlap.
std::optional<std::string> apply_edits(std::string bytes, std::string_view decoded, const std::vector<Edit>& edits);

}  // namespace llmrender::conversion
