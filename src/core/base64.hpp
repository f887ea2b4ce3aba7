#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace llmrender {

// Go's standard encoding: padded, with line breaks ignored. Nothing if `text` is not that.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace llmrender
