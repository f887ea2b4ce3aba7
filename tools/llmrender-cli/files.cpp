#include "files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "core/text.hpp"
#include "failure.hpp"
#include "llmrender/yaml.hpp"
#include "output_dir.hpp"

namespace llmrender::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_suffix = ".llmrender";
constexpr mode_t everyone_may_write = 0666;
constexpr mode_t permission_bits = 0777;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(std::string_view verb, std::string_view name, std::error_code error = last_error()) {
  throw Failure(fmt::format("cannot {} `{}`: {}", verb, name, to_lower(error.message())));
}

class OpenFile {
 public:
  OpenFile(const std::string& path, int flags)
      : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, everyone_may_write)) {
    if (descriptor_ < 0) fail(flags == O_RDONLY ? "read" : "write", path);
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  int descriptor() const { return descriptor_; }

  // Network file systems report a full disk only when the file is closed.
  void write_and_close(std::string_view text, std::string_view name) {
    write_all(descriptor_, text, name);
    if (::close(std::exchange(descriptor_, -1)) != 0) fail("write", name);
  }

 private:
  int descriptor_;
};

// After a failed call: whether to try again, having waited if the parent handed us a non-blocking pipe.
bool ready_again(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd waited{descriptor, event, 0};
  return ::poll(&waited, 1, -1) >= 0 || errno == EINTR;
}

std::string read_all(int descriptor, std::string_view name) {
  constexpr std::size_t block_size = 16384;
  std::string text;
  std::array<char, block_size> block{};
  while (text.size() <= max_input_bytes) {
    const ssize_t count = ::read(descriptor, block.data(), block.size());
    if (count == 0) break;
    if (count > 0) {
      text.append(block.data(), static_cast<std::size_t>(count));
    } else if (!ready_again(descriptor, POLLIN)) {
      fail("read", name);
    }
  }
  return text;
}

bool is_manifest_name(const fs::path& path) {
  const std::string extension = to_lower(path.extension().native());
  return (extension == ".yaml" || extension == ".yml" || extension == ".json") && path.filename() != config_name;
}

std::vector<fs::directory_entry> visible_entries(const std::string& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (!at->path().filename().native().starts_with('.')) entries.push_back(*at);
  }
  if (error) fail("read", folder, error);
  std::ranges::sort(entries);
  return entries;
}

// Hidden, so that no tool takes it for a manifest, and the same on every run, so that a killed run leaves no pile.
std::string staging_path(const std::string& path) {
  const fs::path target(path);
  return target.parent_path() / cat(".", target.filename().native(), staging_suffix);
}

}  // namespace

std::vector<FoundFile> FileFinder::find(const std::vector<std::string>& paths) {
  std::vector<FoundFile> found;
  std::vector<std::string> folders;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (path != "-" && fs::is_directory(path, ignored)) {
      folders.push_back(path);
    } else if (first_visit(path, true)) {
      found.push_back({path, true});
    }
  }
  for (const std::string& folder : folders) {
    if (first_visit(folder, true)) walk(folder, found);
  }
  return found;
}

void FileFinder::walk(const std::string& folder, std::vector<FoundFile>& found) {
  for (const std::string& rendered : rendered_files(folder)) pass_over(rendered);
  for (const fs::directory_entry& entry : visible_entries(folder)) {
    const std::string path = folder == "." && entry.path() != "./-" ? entry.path().filename() : entry.path();
    std::error_code error;
    if (entry.is_directory(error)) {
      if (first_visit(path, false)) walk(path, found);
    } else if (is_manifest_name(entry.path())) {
      // A broken link may be a service that went missing, and to skip it would prune that service's objects.
      if (error) fail("read", path, error);
      if (entry.is_regular_file(error) && first_visit(path, false)) found.push_back({path, false});
    }
  }
}

bool FileFinder::first_visit(const std::string& path, bool named) {
  const Identity identity = identify(path);
  return (named || !passed_over_.contains(identity)) && visited_.insert(identity).second;
}

FileFinder::Identity FileFinder::identify(const std::string& path) const {
  if (path != "-") require_inside(boundary_, path);
  struct stat status{};
  if ((path == "-" ? ::fstat(STDIN_FILENO, &status) : ::stat(path.c_str(), &status)) != 0)
    fail("read", display_name(path));
  return {status.st_dev, status.st_ino};
}

std::string read_file(const std::string& path) {
  if (path == "-") return read_all(STDIN_FILENO, display_name(path));
  return read_all(OpenFile(path, O_RDONLY).descriptor(), path);
}

std::string display_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

bool exists(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0;
}

bool is_link(const std::string& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) fail("read", path, error);
  return real;
}

std::string parent_of(const std::string& path) { return fs::path(path).parent_path(); }

std::string path_from(const std::string& folder, const std::string& path) { return fs::path(folder) / path; }

void require_inside(const std::string& boundary, const std::string& path) {
  if (boundary.empty()) return;
  // The answer is the same whether or not the file exists, so that it tells nothing about what lies outside.
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) fail("read", path, error);
  const fs::path root(boundary);
  if (std::ranges::mismatch(root, real).in1 != root.end())
    throw Failure(fmt::format("`{}` leads outside the checkout", path));
}

FileBatch::~FileBatch() {
  for (const std::string& target : targets_) ::unlink(staging_path(target).c_str());
}

void FileBatch::stage(const std::string& path, std::string_view text) {
  const std::string target = is_link(path) ? real_path(path) : path;
  if (const std::string folder = parent_of(target); !folder.empty()) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) fail("make the folder", folder, error);
  }
  struct stat old{};
  const bool replaces = ::stat(target.c_str(), &old) == 0;
  if (replaces && !S_ISREG(old.st_mode)) throw Failure(fmt::format("cannot replace `{}`: it is not a file", path));

  remove_file(staging_path(target));
  OpenFile file(staging_path(target), O_WRONLY | O_CREAT | O_EXCL);
  targets_.push_back(target);
  if (replaces && ::fchmod(file.descriptor(), old.st_mode & permission_bits) != 0) fail("write", path);
  file.write_and_close(text, path);
}

void FileBatch::commit() {
  for (const std::string& target : targets_) {
    if (::rename(staging_path(target).c_str(), target.c_str()) != 0) fail("replace", target);
  }
  targets_.clear();
}

void replace_file(const std::string& path, std::string_view text) {
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    OpenFile(path, O_WRONLY).write_and_close(text, path);
    return;
  }
  FileBatch batch;
  batch.stage(path, text);
  batch.commit();
}

void remove_file(const std::string& path) {
  if (::unlink(path.c_str()) != 0 && errno != ENOENT) fail("remove", path);
}

void remove_staged_below(const std::string& folder) {
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error), end;
       !error && at != end; at.increment(error)) {
    if (at.depth() > 0) at.disable_recursion_pending();
    const std::string name = at->path().filename();
    if (name.starts_with('.') && name.ends_with(staging_suffix) && name != staging_suffix) remove_file(at->path());
  }
}

void remove_folder_if_empty(const std::string& path) { ::rmdir(path.c_str()); }

void write_all(int descriptor, std::string_view text, std::string_view name) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (!ready_again(descriptor, POLLOUT)) {
      fail("write", name);
    }
  }
}

}  // namespace llmrender::cli
