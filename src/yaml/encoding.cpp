#include "yaml/encoding.hpp"

#include <algorithm>
#include <utility>

#include "core/utf8.hpp"
#include "llmrender/yaml.hpp"

namespace llmrender::yaml {
namespace {

constexpr char32_t high_surrogates = 0xD800;
constexpr char32_t low_surrogates = 0xDC00;
constexpr char32_t surrogate_bits = 0x3FF;
constexpr char32_t next_line_character = 0x85;

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0xFFFD;
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? (first << 8U) | second : (second << 8U) | first;
  };
  const auto is_in = [](char32_t block, char32_t code) { return (code & ~surrogate_bits) == block; };

  std::string out;
  out.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (is_in(high_surrogates, code) && is_in(low_surrogates, unit(at + 2))) {
      at += 2;
      code = 0x10000 + (((code & surrogate_bits) << 10U) | (unit(at) & surrogate_bits));
    } else if (is_in(high_surrogates, code) || is_in(low_surrogates, code)) {
      code = 0xFFFD;
    }
    append_utf8(out, code);
  }
  return out;
}

std::string utf8_to_utf16(std::string_view text, bool big_endian) {
  std::string out;
  const auto put = [&](char32_t unit) {
    out += static_cast<char>(big_endian ? unit >> 8U : unit);
    out += static_cast<char>(big_endian ? unit : unit >> 8U);
  };
  put(0xFEFF);
  for (std::size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    at += character.size;
    if (character.code < 0x10000) {
      put(character.code);
    } else {
      put(high_surrogates | ((character.code - 0x10000) >> 10U));
      put(low_surrogates | (character.code & surrogate_bits));
    }
  }
  return out;
}

bool is_ascii_with_lf(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char c : text) all_bits |= static_cast<unsigned char>(c);
  return all_bits < 0x80 && text.find('\r') == std::string_view::npos;
}

}  // namespace

Encoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with(byte_order_mark)) return Encoding::utf8_with_bom;
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_le;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_be;
  return Encoding::utf8;
}

std::string to_utf8(std::string bytes) {
  const Encoding encoding = encoding_of(bytes);
  if (encoding == Encoding::utf8_with_bom) bytes.erase(0, byte_order_mark.size());
  if (encoding == Encoding::utf8 || encoding == Encoding::utf8_with_bom) return bytes;
  return utf16_to_utf8(std::string_view(bytes).substr(2), encoding == Encoding::utf16_be);
}

std::string from_utf8(std::string text, Encoding encoding) {
  if (encoding == Encoding::utf8_with_bom) text.insert(0, byte_order_mark);
  if (encoding == Encoding::utf8 || encoding == Encoding::utf8_with_bom) return text;
  return utf8_to_utf16(text, encoding == Encoding::utf16_be);
}

DecodedText decode_text(std::string bytes) {
  std::string utf8 = to_utf8(std::move(bytes));
  if (is_ascii_with_lf(utf8)) return {.text = std::move(utf8)};

  const std::string_view in = utf8;
  // YAML 1.1 takes U+0085 for a line break, and JSON does not.
  const bool is_json = in.substr(std::min(in.find_first_not_of(" \t\r\n"), in.size())).starts_with('{');
  DecodedText out;
  out.text.reserve(in.size());
  for (std::size_t at = 0; at < in.size() && out.text.size() <= max_input_bytes;) {
    const Character character = character_at(in, at);
    at += character.size;
    out.repaired = out.repaired || !character.valid;
    if (character.code == '\r' && in.substr(at).starts_with('\n')) continue;
    const bool is_odd_break = character.code == '\r' || (character.code == next_line_character && !is_json);
    append_utf8(out.text, is_odd_break ? U'\n' : character.code);
    if (is_odd_break && !out.hidden_separator && in.substr(at).starts_with("---")) {
      out.hidden_separator = out.text.size();
    }
  }
  return out;
}

}  // namespace llmrender::yaml
