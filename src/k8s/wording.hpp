#pragma once

#include <span>
#include <string>
#include <string_view>

#include "llmrender/value.hpp"

// Pieces of messages about values.
namespace llmrender::k8s {

// A text in backticks, on one line and cut short if it is long.
std::string quoted(std::string_view text);

// A scalar as `quoted` gives it, unless it comes from a Secret; a list or a map by its kind.
std::string shown(const Value& value);

// "`a`, `b` or `c`"
std::string alternatives(std::span<const std::string_view> choices);

// "did you mean `x`?" if one of the `known` names is near `word`, else the advice `otherwise`.
std::string suggestion(std::string_view word, std::span<const std::string_view> known, std::string_view otherwise);

// "did you mean `x`?" if one of the choices is near `word`, else "use `a`, `b` or `c`".
std::string hint_among(std::string_view word, std::span<const std::string_view> choices);

}  // namespace llmrender::k8s
