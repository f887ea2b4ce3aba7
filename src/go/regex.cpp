#include "go/regex.hpp"

#include <re2/re2.h>

namespace llmrender::go {

Regex::Regex(std::string_view pattern)
    : compiled_(std::make_shared<const RE2>(re2::StringPiece(pattern.data(), pattern.size()), RE2::Quiet)) {}

bool Regex::ok() const { return compiled_->ok(); }

const std::string& Regex::error() const { return compiled_->error(); }

bool Regex::matches(std::string_view text) const {
  return ok() && RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), *compiled_);
}

}  // namespace llmrender::go
