#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "llmrender/value.hpp"

// The command line that a container's program ends up with, through `command`, `args`, a start-up script and the
// variables that the script reads. Of a script, only the command that starts the program is split into words.
namespace llmrender::lints {

inline constexpr std::string_view extra_flags_variable = "VLLM_ADDITIONAL_ARGS";

// `command` and `args` together, taken apart if they start a shell with `-c`.
struct Invocation {
  explicit Invocation(const Value& container);

  const Value* script = nullptr;
  std::vector<const Value*> arguments;  // After the script, from `$0` on; without a script, all of them.
};

// How a text gets to the program.
enum class Passage : std::uint8_t {
  unread,
  intact,
  split,      // A bare `$@` or `$NAME` cuts it at white space.
  listed,     // `eval` reads it as the words of an array, over any number of lines.
  evaluated,  // `eval` reads it as a part of the command.
};

struct Flag {
  std::string name;      // Long, without the leading dashes, and with `-` for `_`.
  std::string spelling;  // As written.
  std::string value;     // Its words, with spaces between them. It may hold `unknown_text`.
};

class CommandLine {
 public:
  explicit CommandLine(const Value& container);

  const Invocation& invocation() const { return invocation_; }
  bool runs_vllm() const { return runs_vllm_; }
  Passage passage_of_arguments() const { return arguments_; }
  Passage passage_of_extra_flags() const { return extra_flags_; }
  const std::vector<Flag>& flags() const { return flags_; }

  // The last one of that name, which is the one that counts; nullptr if there is none.
  const Flag* find(std::string_view name) const;
  // `otherwise` if the flag is absent; nothing if its value is no known number.
  std::optional<std::int64_t> number(std::string_view name, std::int64_t otherwise) const;
  // Whether the flag might be given in a way that cannot be followed: by a ConfigMap, a file or the script's logic.
  bool may_hide(std::string_view name) const;
  // The script, variable or argument in which one of `flags()` is written.
  const Value& source_of(const Flag& flag) const;

 private:
  class ScriptReader;

  const Value* container_;
  Invocation invocation_;
  std::vector<Flag> flags_;
  std::vector<const Value*> variables_;  // The values of those that the command reads.
  std::string_view preamble_;            // The script before the command.
  Passage arguments_ = Passage::unread;
  Passage extra_flags_ = Passage::unread;
  bool runs_vllm_ = false;
  bool has_outside_words_ = false;
};

}  // namespace llmrender::lints
