#pragma once

#include <array>
#include <cstdint>

#include "llmrender/value.hpp"

namespace llmrender::llmisvc {

// The scheduler's release, from its `app.kubernetes.io/version` annotation.
class SchedulerVersion {
 public:
  // None is 0.0.0. Refuses what is no semantic version.
  explicit SchedulerVersion(const Value& annotation);

  // Whether it is 0.`minor`.0 or later. A pre-release comes before its release.
  bool reaches(std::int64_t minor) const;

 private:
  std::array<std::int64_t, 3> numbers_{};
  bool is_pre_release_ = false;
};

}  // namespace llmrender::llmisvc
