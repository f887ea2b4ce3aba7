#pragma once

// Options that come as data rather than from the command line.

#include <string>
#include <string_view>

#include "arguments.hpp"
#include "llmrender/value.hpp"

namespace llmrender::cli {

inline constexpr int config_version = 1;

inline constexpr Option inputs_option{"inputs", Takes::list, "PATH", "The files and folders that hold the services"};

// Lays llmrender.yaml under the arguments, if the command takes one and there is one.
void underlay_config_file(Arguments& arguments);

// Records the option `key`, as llmrender.yaml, a function's config or Argo CD spell it. Relative paths start in
// `folder`. An option that only other commands take is checked, then dropped. Throws a `Failure` if it is wrong.
void add_saved_option(Arguments& arguments, std::string_view key, const Value& value, const std::string& folder = {});

}  // namespace llmrender::cli
