#include "llmisvc/router/scheduler_version.hpp"

#include <algorithm>

#include "core/findings.hpp"
#include "core/text.hpp"
#include "go/strconv.hpp"

namespace llmrender::llmisvc {
namespace {

bool is_dotted_identifiers(std::string_view text) {
  constexpr std::string_view allowed = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const auto parts = split(text, '.');
  return text.empty() || std::all_of(parts.begin(), parts.end(), [&](std::string_view part) {
           return !part.empty() && part.find_first_not_of(allowed) == std::string_view::npos;
         });
}

}  // namespace

SchedulerVersion::SchedulerVersion(const Value& annotation) {
  if (annotation.empty()) return;
  const Cut build = cut(annotation.text(), "+");
  const Cut pre_release = cut(build.before, "-");
  const auto parts = split(pre_release.before, '.');
  is_pre_release_ = !pre_release.after.empty();

  bool valid =
      parts.size() == numbers_.size() && is_dotted_identifiers(pre_release.after) && is_dotted_identifiers(build.after);
  for (std::size_t index = 0; valid && index < parts.size(); ++index) {
    const auto number = go::parse_int(parts[index]);
    valid = number.has_value();
    numbers_[index] = number.value_or(0);
  }
  if (!valid) {
    throw refusal("invalid-value", annotation,
                  cat("the scheduler's version `", annotation.text(), "` is no semantic version"))
        .hint("write three numbers without a `v`, as in `0.9.0` or `0.9.0-rc.1`; KServe picks config migrations by it");
  }
}

bool SchedulerVersion::reaches(std::int64_t minor) const {
  const std::array<std::int64_t, 3> release{0, minor, 0};
  return numbers_ > release || (numbers_ == release && !is_pre_release_);
}

}  // namespace llmrender::llmisvc
