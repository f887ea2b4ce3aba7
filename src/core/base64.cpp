#include "core/base64.hpp"

#include "core/text.hpp"

namespace llmrender {

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::string padded = replace_all(replace_all(text, "\n", ""), "\r", "");
  if (padded.size() % 4 != 0) return std::nullopt;
  std::string bytes;
  unsigned bits = 0;
  int count = 0;
  for (const char letter : without_suffix(without_suffix(padded, "="), "=")) {
    const std::size_t digit = alphabet.find(letter);
    if (digit == std::string_view::npos) return std::nullopt;
    bits = bits << 6U | static_cast<unsigned>(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> static_cast<unsigned>(count));
  }
  return bytes;
}

}  // namespace llmrender
