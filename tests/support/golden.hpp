#pragma once

#include <string>
#include <vector>

#include "llmrender/render.hpp"

namespace llmrender::test {

// The inputs under tests/golden/cases, relative to the checkout.
std::vector<std::string> accepted_cases();
std::vector<std::string> refused_cases();

// An input rendered on the stand-in presets of tests/golden/presets, as the recorded cases were.
struct GoldenRun {
  // A line `# pool-api: v1alpha2` in the text sets that option.
  GoldenRun(const std::string& name, const std::string& text, Options base_options = {});
  explicit GoldenRun(const std::string& path);

  // Those of all services.
  std::vector<Value> objects() const;

  Sources sources;
  Cluster cluster;
  Options options;
  Batch batch;  // Its diagnostics include those of reading.
};

}  // namespace llmrender::test
