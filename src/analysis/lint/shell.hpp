#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Splits one simple command into words as a POSIX shell would, without running anything.
namespace llmrender::lints {

inline constexpr std::size_t nowhere = std::string_view::npos;

// Stands in a word for text that only the running pod knows. No argument of a process can hold it.
inline constexpr char unknown_text = '\0';

inline bool is_known(std::string_view word) { return word.find(unknown_text) == std::string_view::npos; }

// `$NAME`, `${NAME}` or `${NAME:-fallback}`. The name may also be `@`, `*`, a digit or `array[@]`.
struct Reference {
  std::string_view name;
  std::optional<std::string_view> fallback;
  bool quoted = false;
};

// What a reference stands for: one text, or one for each argument or item of an array.
using Expand = std::function<std::vector<std::string>(const Reference&)>;

struct ShellCommand {
  std::vector<std::string> words;
  // The offset of the line break, operator or comment that ends it; otherwise the size of the text.
  std::size_t end = 0;
  bool has_open_quote = false;
  bool unquotes_json = false;   // Double quotes were taken away inside bare brackets.
  bool expands_braces = false;  // Bare braces hold a comma, so bash would make several words of one.
};

// Reads the command that `text` starts with. Without `expand`, every reference is unknown.
ShellCommand split_command(std::string_view text, const Expand& expand = {});

// The name of a variable that `text` starts with; empty if it starts with none.
std::string_view leading_name(std::string_view text);

}  // namespace llmrender::lints
