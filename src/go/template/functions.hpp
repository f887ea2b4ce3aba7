#pragma once

#include <span>
#include <string>
#include <string_view>

#include "go/template.hpp"

namespace llmrender::go {

struct Argument {
  Datum datum;
  bool is_constant = false;  // Written in the call, and so still free to take a parameter's type.
};

bool is_function(std::string_view name, const Dialect& dialect);

// Calls any function but `and` and `or`, whose arguments are evaluated lazily. Throws TemplateError.
Datum call_function(std::string_view name, std::span<const Argument> arguments, const Dialect& dialect, Budget& budget);

// What html/template makes of a printed value. It escapes more than the function `html` does.
std::string escape_for_html_template(std::string_view text);

}  // namespace llmrender::go
