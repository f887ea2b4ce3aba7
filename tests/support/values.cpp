#include "support/values.hpp"

#include <ostream>
#include <stdexcept>

#include "llmrender/yaml.hpp"
#include "yaml/json.hpp"

namespace llmrender {

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << to_yaml(value); }

Value test::yaml(std::string_view text) {
  std::string problem;
  auto value = llmrender::yaml::parse_embedded_yaml(text, {}, problem);
  if (!value) throw std::runtime_error(problem);
  return std::move(*value);
}

}  // namespace llmrender
