#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace llmrender {

/// What pods ask for, at their smallest scale and at their largest.
struct Demand {
  struct Range {
    std::int64_t min = 0;
    std::int64_t max = 0;

    friend bool operator==(const Range&, const Range&) = default;
  };

  Range pods;
  Range millicores;
  Range memory;                       ///< In bytes.
  std::map<std::string, Range> gpus;  ///< By resource name, or by the device class of a claim.
  bool unbounded = false;             ///< Knative may scale past `max`.
};

}  // namespace llmrender
