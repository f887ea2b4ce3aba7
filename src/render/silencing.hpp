#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/findings.hpp"
#include "llmrender/rendering.hpp"

// Silencing warnings and notes on one service, with `llmrender/ignore: code, code`.
namespace llmrender::pipeline {

inline constexpr std::string_view ignore_annotation = "llmrender/ignore";

std::span<const std::string_view> silenceable_codes();

// The annotation's value; null if the service has none.
const Value& ignore_list(const Value& service);

// A copy for the controller to work on, so that the annotation reaches no child.
Value without_ignore_list(Value service);

// Reports each code in the annotation that no warning or note has.
void check_ignore_list(const Value& service, Findings& findings);

void drop_ignored(std::vector<Diagnostic>& diagnostics, const Value& service);

// Drops the ignored findings, and gives the resolved service its annotation back.
void apply_ignore_list(Rendering& rendering, const Value& service);

}  // namespace llmrender::pipeline
