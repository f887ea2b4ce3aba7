#pragma once

#include <string>
#include <string_view>

namespace llmrender::report {

// Users' text as valid UTF-8 on one line. Whatever could move the cursor, recolour or reorder a terminal, start a
// CI command or break XML is spelled out, as in `\n` or `\u001b`.
std::string harmless(std::string_view text);

}  // namespace llmrender::report
