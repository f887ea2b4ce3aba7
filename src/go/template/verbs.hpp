#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "go/template/datum.hpp"
#include "go/template/error.hpp"

namespace llmrender::go {

// One `%` directive of a format.
struct Verb {
  char32_t letter = 'v';
  bool plus = false;
  bool minus = false;
  bool sharp = false;
  bool space = false;
  bool zero = false;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
};

// `datum` as `verb` shows it, or Go's complaint, such as `%!d(string=x)`. Throws TemplateError.
std::string apply_verb(const Verb& verb, const Datum& datum, Budget& budget);

// `type=value`, as in such a complaint.
std::string with_type(const Verb& verb, const Datum& datum, Budget& budget);

}  // namespace llmrender::go
