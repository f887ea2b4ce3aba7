#pragma once

#include <iosfwd>
#include <string_view>

#include "llmrender/value.hpp"

namespace llmrender {

// Lets a failing comparison show the data.
std::ostream& operator<<(std::ostream& out, const Value& value);

namespace test {

// The one document of a YAML or JSON text that must parse, without positions.
Value yaml(std::string_view text);

}  // namespace test
}  // namespace llmrender
