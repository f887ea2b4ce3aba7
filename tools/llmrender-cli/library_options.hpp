#pragma once

#include "arguments.hpp"
#include "llmrender/options.hpp"

namespace llmrender::cli {

/// The library's options for what the arguments say.
Options library_options(const Arguments& arguments);

}  // namespace llmrender::cli
