#pragma once

// The program's only door to the file system. Every function throws a `Failure` that names the file and the cause.

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace llmrender::cli {

// Marks a folder that `render --output-dir` wrote.
inline constexpr std::string_view inventory_name = ".llmrender-inventory";
inline constexpr std::string_view config_name = "llmrender.yaml";

struct FoundFile {
  std::string path;
  // Named by the user, rather than met in a folder, where it may have nothing to do with us.
  bool named = true;
};

// Lists manifests, each only once, however many paths and links lead to it.
class FileFinder {
 public:
  // With a `boundary`, which is a real path, anything that leads outside that folder is refused.
  explicit FileFinder(std::string boundary = {}) : boundary_(std::move(boundary)) {}

  // The files among `paths`, then the YAML and JSON files below the folders among them, by name. It passes over
  // hidden entries, llmrender.yaml and the files that `--output-dir` wrote.
  std::vector<FoundFile> find(const std::vector<std::string>& paths);

  // Leaves this file or folder out where it is met inside a folder.
  void pass_over(const std::string& path) { passed_over_.insert(identify(path)); }

 private:
  using Identity = std::pair<std::uintmax_t, std::uintmax_t>;

  Identity identify(const std::string& path) const;
  void walk(const std::string& folder, std::vector<FoundFile>& found);
  bool first_visit(const std::string& path, bool named);

  std::string boundary_;
  std::set<Identity> visited_;
  std::set<Identity> passed_over_;
};

// The file's text, or for `-` that of stdin. It stops just past the library's size limit, so that the reader refuses
// it.
std::string read_file(const std::string& path);

// What diagnostics call the file.
std::string display_name(const std::string& path);

bool exists(const std::string& path);
bool is_link(const std::string& path);
std::string real_path(const std::string& path);
// Empty for a bare name.
std::string parent_of(const std::string& path);
// `path` as seen from the working folder, if it was written as seen from `folder`.
std::string path_from(const std::string& folder, const std::string& path);
// Does nothing if `boundary` is empty.
void require_inside(const std::string& boundary, const std::string& path);

// Files that are written together. Nothing is touched before `commit`, and then each is replaced atomically, keeping
// its permissions. Missing folders are made.
class FileBatch {
 public:
  FileBatch() = default;
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch();

  void stage(const std::string& path, std::string_view text);
  // Replaces the files in the order in which they were staged.
  void commit();

 private:
  std::vector<std::string> targets_;
};

// A batch of one. A device or a pipe is written to, not replaced.
void replace_file(const std::string& path, std::string_view text);

// Does nothing if it is not there.
void remove_file(const std::string& path);
// Removes what a killed run staged in this folder and in those directly inside it.
void remove_staged_below(const std::string& folder);
void remove_folder_if_empty(const std::string& path);

// Writes all of the text to an open file, known to the user as `name`.
void write_all(int descriptor, std::string_view text, std::string_view name);

}  // namespace llmrender::cli
