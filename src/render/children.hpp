#pragma once

#include <vector>

#include "llmrender/value.hpp"

namespace llmrender::pipeline {

// Drops null members and the empty structs that Go cannot leave out, then orders the objects for `kubectl apply`.
void tidy_children(std::vector<Value>& objects);

}  // namespace llmrender::pipeline
