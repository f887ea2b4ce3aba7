#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace llmrender {

// `left == right`, for the loops that look up keys: those are so short that a call to memcmp is most of the cost.
[[gnu::always_inline]] inline bool same_text(std::string_view left, std::string_view right) {
  const std::size_t size = left.size();
  if (size != right.size()) return false;
  const auto same_word = [&]<class Word>(Word, std::size_t at) {
    return std::memcmp(left.data() + at, right.data() + at, sizeof(Word)) == 0;  // Compiles to one comparison.
  };
  if (size < 4)
    return size == 0 || (left[0] == right[0] && left[size / 2] == right[size / 2] && left.back() == right.back());
  if (size < 8) return same_word(std::uint32_t(), 0) && same_word(std::uint32_t(), size - 4);
  for (std::size_t at = 0; at + 8 < size; at += 8) {
    if (!same_word(std::uint64_t(), at)) return false;
  }
  return same_word(std::uint64_t(), size - 8);
}

}  // namespace llmrender
