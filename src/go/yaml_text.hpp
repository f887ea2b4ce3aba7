#pragma once

#include <string>

#include "llmrender/value.hpp"

namespace llmrender::go {

// The exact text of sigs.k8s.io/yaml's `Marshal`, for YAML that ends up inside an argument:
// keys in its natural order, its choice of quotes, and long strings folded after column 80.
std::string to_yaml_text(const Value& value);

}  // namespace llmrender::go
