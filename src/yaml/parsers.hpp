#pragma once

#include <cstddef>
#include <string_view>

#include "yaml/builder.hpp"

// Each of these turns the text from `begin` on into a builder's events, and throws a Fault if it cannot.
namespace llmrender::yaml {

// Any one document, which ends with `text` and has no `---` line. It runs on yaml-cpp, and words every fault.
void parse_general(std::string_view text, std::size_t begin, Builder& builder);

// A shortcut for what nearly all manifests keep to: all but tags, `?` keys and tabs between tokens. yaml-cpp alone
// would take most of a run's time. Returns false on anything else, errors included; the tests hold it to the same
// values as `parse_general`.
bool parse_everyday(std::string_view text, std::size_t begin, Builder& builder);

inline void parse_document(std::string_view text, std::size_t begin, Builder& builder) {
  if (!parse_everyday(text, begin, builder)) parse_general(text, begin, builder);
}

// One JSON value. Returns where it ends. Files go through `through_json`; Go's own decoder tells 1.0 from 1.
enum class WholeReals : bool { keep, to_integers };
std::size_t parse_json(std::string_view text, std::size_t begin, WholeReals whole_reals, Builder& builder);

}  // namespace llmrender::yaml
