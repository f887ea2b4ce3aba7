#include "llmrender/diagnostic.hpp"

#include <algorithm>

#include "llmrender/value.hpp"

namespace llmrender {

ObjectId ObjectId::of(const Value& object) {
  const Value& metadata = object["metadata"];
  return {std::string(object["apiVersion"].text()), std::string(object["kind"].text()),
          std::string(metadata["namespace"].text()), std::string(metadata["name"].text())};
}

bool has_errors(const std::vector<Diagnostic>& diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

}  // namespace llmrender
