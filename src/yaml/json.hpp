#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "llmrender/value.hpp"

// Texts that sit inside another value, such as a ConfigMap's data. Every node gets the origin of the `holder`.
namespace llmrender::yaml {

// Strict JSON. On failure `problem` says why, without quoting the text.
std::optional<Value> parse_embedded_json(std::string_view text, const Origin& holder, std::string& problem);

// The first YAML document, as sigs.k8s.io/yaml reads it; null if the text is empty.
std::optional<Value> parse_embedded_yaml(std::string_view text, const Origin& holder, std::string& problem);

}  // namespace llmrender::yaml
