#pragma once

#include <span>
#include <string>
#include <string_view>

#include "go/template/datum.hpp"
#include "go/template/error.hpp"

// Go's package fmt, over the values of a template. Each throws TemplateError where Go would print
// an address or the inside of a struct.
namespace llmrender::go {

// What an action prints in place of `datum`: it follows a pointer, and uses a String method.
Datum printable(const Datum& datum);

std::string sprint(std::span<const Datum> operands, Budget& budget);
std::string sprintln(std::span<const Datum> operands, Budget& budget);
std::string sprintf(std::string_view format, std::span<const Datum> operands, Budget& budget);

}  // namespace llmrender::go
