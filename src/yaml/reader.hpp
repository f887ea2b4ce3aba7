#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/findings.hpp"
#include "llmrender/value.hpp"
#include "yaml/pieces.hpp"

namespace llmrender::yaml {

// The documents of one piece of a decoded text, as they are written: a List is not taken apart.
// There are none if the piece is empty or has a fault, and several only in a stream of JSON objects.
std::vector<Value> read_piece(std::string_view text, const Piece& piece, std::uint32_t source, Findings& findings);

}  // namespace llmrender::yaml
