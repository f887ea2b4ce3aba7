#include "support/files.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace llmrender::test {

std::string project_path(std::string_view path) { return std::filesystem::path(PROJECT_ROOT) / path; }

std::string read_file(std::string_view path) {
  const std::ifstream file(project_path(path), std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + project_path(path));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> read_lines(std::string_view path) {
  std::istringstream text(read_file(path));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> list_files(std::string_view folder, std::string_view suffix) {
  std::vector<std::string> paths;
  for (const auto& file : std::filesystem::recursive_directory_iterator(project_path(folder))) {
    std::string path = file.path().lexically_relative(PROJECT_ROOT);
    if (file.is_regular_file() && path.ends_with(suffix)) paths.push_back(std::move(path));
  }
  if (paths.empty()) throw std::runtime_error("no test files in " + project_path(folder));
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace llmrender::test
