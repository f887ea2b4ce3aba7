#pragma once

#include <string>
#include <string_view>

#include "command.hpp"

namespace llmrender::cli {

inline constexpr std::string_view program_summary =
    "Render KServe's services into the Kubernetes objects that its controllers would create";

inline constexpr std::string_view exit_status_summary =
    "0: done. 1: the input is refused, or a check found something. 2: bad usage, or a file could not be read or "
    "written.";

std::string_view program_version();
std::string program_help();
std::string command_help(const Command& command);

// As in `-n, --namespace NAME`.
std::string option_usage(const Option& option);
// The option's help, with its default and whether it may be repeated.
std::string option_help(const Option& option);

}  // namespace llmrender::cli
