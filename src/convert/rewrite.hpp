#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "llmrender/value.hpp"

namespace llmrender::conversion {

// Edits a file, which `decoded` and `before` were read from, as little as it takes to read as `after`. It knows
// nothing of the two versions: a renamed key is one that kept its position. Anchors can defeat it, so read the result
// before trusting it. Fails rather than lose a comment.
std::optional<std::string> rewrite(std::string bytes, std::string_view decoded, const std::vector<Value>& before,
                                   const std::vector<Value>& after);

}  // namespace llmrender::conversion
