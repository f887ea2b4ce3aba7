#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "llmrender/value.hpp"

// The exact text of Go's encoding/json, for JSON that ends up inside an argument or a variable.
namespace llmrender::go {

enum class KeyOrder : std::uint8_t {
  sorted,    // As Go writes a map.
  as_given,  // For a struct, whose fields the caller has put in Go's order.
};

// `json.Marshal`: no white space, and `<`, `>` and `&` escaped.
std::string to_json(const Value& value, KeyOrder order = KeyOrder::sorted);

// What `json.Marshal` puts between the quotes of a string.
std::string json_escape(std::string_view text);

// The reverse. Nothing if `escaped` has a bare quote, a control character or a bad escape.
std::optional<std::string> json_unescape(std::string_view escaped);

}  // namespace llmrender::go
