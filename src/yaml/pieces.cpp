#include "yaml/pieces.hpp"

#include <fmt/core.h>

#include "core/utf8.hpp"
#include "yaml/fault.hpp"
#include "yaml/lines.hpp"

namespace llmrender::yaml {
namespace {

constexpr std::string_view separator = "---";

[[noreturn]] void refuse_character(char32_t code, std::size_t at) {
  if (code == 0) {
    fail_syntax(at, "the file holds a NUL byte: it is binary, UTF-32, or UTF-16 without a byte order mark",
                "save it as UTF-8");
  }
  if (code == 0xFEFF) {
    fail_unsupported(at, "a byte order mark (U+FEFF) stands inside a document",
                     "delete it; joining files with `cat` leaves these behind");
  }
  const auto number = static_cast<unsigned>(code);
  std::string hint = fmt::format("delete it, or write it as `\\u{:04X}` inside double quotes", number);
  if (code == 0x2028 || code == 0x2029) {
    fail_unsupported(at, fmt::format("the Unicode line separator U+{:04X} is not supported", number), std::move(hint));
  }
  fail_syntax(at, fmt::format("the control character U+{:04X} is not allowed in YAML", number), std::move(hint));
}

}  // namespace

Piece piece_at(std::string_view text, std::size_t at) {
  Piece piece{at, at, text.size()};
  if (text.substr(at).starts_with(separator)) piece.begin = next_line(text, at);
  if (text.substr(piece.begin).starts_with(byte_order_mark)) piece.begin += byte_order_mark.size();
  for (std::size_t line = piece.begin; line < text.size(); line = next_line(text, line)) {
    if (text[line] == '-' && text.substr(line).starts_with(separator)) {
      piece.end = line;
      break;
    }
  }
  return piece;
}

void check_separator(std::string_view text, const Piece& piece) {
  if (!text.substr(piece.separator).starts_with(separator)) return;
  const std::size_t after = piece.separator + separator.size();
  if (only_comment_follows(text, after)) return;
  fail_syntax(skip_blanks(text, after), "text follows the document separator `---` on its line",
              "a separator is exactly three dashes on a line of its own; indent the line if it "
              "belongs to a value");
}

void check_characters(std::string_view text, const Piece& piece) {
  for (std::size_t at = piece.begin; at < piece.end; ++at) {
    const char c = text[at];
    if ((c >= ' ' && c <= '~') || c == '\n') continue;
    const Character character = character_at(text, at);
    if (!is_plain_text(character.code)) refuse_character(character.code, at);
    at += character.size - 1;
  }
}

}  // namespace llmrender::yaml
