#pragma once

#include <functional>
#include <map>
#include <string>

namespace llmrender::embed {

using Variables = std::map<std::string, std::string, std::less<>>;

// The text of `file` with its parts put in, as presets/README.md describes. Throws std::runtime_error.
std::string assemble(const std::string& file, const std::string& parts_folder, const Variables& variables);

}  // namespace llmrender::embed
