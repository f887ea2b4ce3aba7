#pragma once

#include <cstdint>
#include <string_view>

// The choices that Go's YAML library makes when it writes.
namespace llmrender::go {

enum class YamlStyle : std::uint8_t { plain, single_quoted, double_quoted, literal };

YamlStyle yaml_style_of(std::string_view text);

bool is_yaml_break(char32_t code);
bool is_yaml_printable(char32_t code);

// Runs of digits compare as numbers, and letters come after all else. It is not transitive for
// every set of keys, so it must not be given to std::sort.
bool yaml_key_precedes(std::string_view left, std::string_view right);

}  // namespace llmrender::go
