#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace llmrender::test {

// Paths are relative to the checkout.
std::string project_path(std::string_view path);
std::string read_file(std::string_view path);
std::vector<std::string> read_lines(std::string_view path);
// The files under a folder whose names end in `suffix`, sorted.
std::vector<std::string> list_files(std::string_view folder, std::string_view suffix);

}  // namespace llmrender::test
