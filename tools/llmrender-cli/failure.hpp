#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace llmrender::cli {

enum class Exit : int {
  done = 0,
  found = 1,   // The input is refused, or a check found something.
  failed = 2,  // Bad usage, or a file could not be read or written.
};

// Bad usage or I/O. `main` prints it and ends with `Exit::failed`.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& message, std::string hint = {})
      : std::runtime_error(message), hint_(std::move(hint)) {}

  const std::string& hint() const { return hint_; }

 private:
  std::string hint_;
};

}  // namespace llmrender::cli
