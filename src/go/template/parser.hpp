#pragma once

#include <string_view>

#include "go/template.hpp"

namespace llmrender::go {

// Throws TemplateError.
Program parse_template(std::string_view text, const Dialect& dialect);

}  // namespace llmrender::go
