#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "llmrender/value.hpp"

// What scalars mean to kubectl: YAML 1.1 as Go reads it, then a trip through JSON.
namespace llmrender::yaml {

// Unquoted text. `.inf` and `.nan` give reals, which the caller must refuse.
Value resolve_plain(std::string_view text);

// Text with a tag such as `tag:yaml.org,2002:int`. Throws a Fault at `at` if they do not go together.
Value resolve_tagged(std::string_view tag, std::string_view text, std::size_t at);

// JSON cannot tell 1.0 from 1, so a whole real becomes an integer.
Value through_json(Value scalar);

// A boolean or number that is used as a key.
std::string key_text(const Value& scalar);

// Whether unquoted `text` could be anything but a string to a reader of YAML 1.1 or 1.2.
bool looks_typed(std::string_view text);

}  // namespace llmrender::yaml
