#pragma once

#include <functional>
#include <string>

#include "llmrender/value.hpp"

namespace llmrender::analysis {

// What `to_yaml` prints for a map or list, with `comment(node)` at the end of the line on which each node starts.
// A comment must be one line, and may be empty.
std::string commented_yaml(const Value& value, const std::function<std::string(const Value&)>& comment);

}  // namespace llmrender::analysis
