#include "analysis/lint/command_line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/lint/shell.hpp"
#include "core/text.hpp"
#include "go/ascii.hpp"
#include "go/strconv.hpp"
#include "k8s/pod.hpp"

namespace llmrender::lints {
namespace {

using Words = std::vector<std::string>;

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// The start of the line that holds `at`, before any lines that a backslash joins to it.
std::size_t line_start(std::string_view script, std::size_t at) {
  while (at > 0 && (script[at - 1] != '\n' || (at > 1 && script[at - 2] == '\\'))) --at;
  return at;
}

// Where a script starts vLLM, or failing that where its last command ends.
struct Launch {
  std::size_t at = nowhere;
  bool is_one_of_several = false;
};

Launch find_launch(std::string_view script) {
  Launch launch;
  for (std::size_t at = script.find("vllm"); at != nowhere; at = script.find("vllm", at + 1)) {
    if (!script.substr(at).starts_with("vllm serve") && !script.substr(at).starts_with("vllm.entrypoints")) continue;
    const std::string_view line = trim(script.substr(line_start(script, at)));
    if (!line.starts_with('#') && !line.starts_with("echo ")) launch = {at, launch.at != nowhere};
    at = script.find('\n', at);
    if (launch.is_one_of_several || at == nowhere) break;
    while (script[at - 1] == '\\' && script.find('\n', at + 1) != nowhere) at = script.find('\n', at + 1);
  }
  if (launch.at == nowhere) launch.at = script.find_last_not_of(" \t\n;&");
  return launch;
}

bool starts_vllm(const Words& words) {
  for (std::size_t index = 0; index + 1 < words.size() && !words[index].starts_with("--"); ++index) {
    if (base_name(words[index]) == "vllm" && words[index + 1] == "serve") return true;
    if (words[index] == "-m" && words[index + 1].starts_with("vllm.entrypoints")) return true;
  }
  return false;
}

bool is_flag(std::string_view word) {
  const std::size_t dashes = word.find_first_not_of('-');
  return (dashes == 1 || dashes == 2) && go::is_letter(word[dashes]);
}

std::string flag_name(std::string_view spelling, bool of_vllm) {
  constexpr auto short_forms = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"-tp", "tensor-parallel-size"},
      {"-pp", "pipeline-parallel-size"},
      {"-dp", "data-parallel-size"},
      {"-dpl", "data-parallel-size-local"},
      {"-dpn", "data-parallel-rank"},
      {"-pcp", "prefill-context-parallel-size"},
      {"-n", "nnodes"},
  });
  for (const auto& [short_form, name] : short_forms) {
    if (of_vllm && spelling == short_form) return std::string(name);
  }
  std::string name(spelling.substr(spelling.find_first_not_of('-')));
  std::ranges::replace(name, '_', '-');
  return name;
}

std::vector<Flag> flags_among(const Words& words, bool of_vllm) {
  std::vector<Flag> flags;
  bool takes_more = false;
  for (const std::string& word : words) {
    if (is_flag(word)) {
      const Cut parts = cut(word, "=");
      takes_more = !parts.found;
      // Templates leave `--flag=` behind for a setting that is off.
      if (parts.found && parts.after.empty()) continue;
      flags.push_back({flag_name(parts.before, of_vllm), std::string(parts.before), std::string(parts.after)});
    } else if (takes_more && !word.empty()) {
      // An unknown word after the first is likelier to be more flags than more of the value.
      std::string& value = flags.back().value;
      takes_more = is_known(word);
      if (takes_more || value.empty()) value.append(value.empty() ? "" : " ").append(word);
    }
  }
  return flags;
}

// Looks up a container's variables, up to a total size that no real command comes near.
class Environment {
 public:
  explicit Environment(const Value& container) : container_(container) {}

  bool is_exhausted() const { return spent_ > allowance; }

  const Value* find(std::string_view name) {
    if (is_exhausted()) return nullptr;
    const Value* variable = k8s::find_env(container_, name);
    spend(container_["env"].size() + (variable ? (*variable)["value"].text().size() : 0));
    return variable;
  }

  void spend(std::size_t size) { spent_ += size + 1; }

  // The kubelet replaces `$(NAME)` before any shell runs.
  std::string as_the_kubelet_passes(std::string_view text) {
    std::string passed;
    for (Cut piece = cut(text, "$("); piece.found; piece = cut(text, "$(")) {
      const std::string_view name = leading_name(piece.after);
      const Value* variable = piece.after.substr(name.size()).starts_with(')') ? find(name) : nullptr;
      passed.append(piece.before);
      text = piece.after.substr(variable ? name.size() + 1 : 0);
      if (variable && (*variable)["valueFrom"]) {
        passed.push_back(unknown_text);
      } else {
        passed.append(variable ? (*variable)["value"].text() : "$(");
      }
    }
    return passed.append(text);
  }

 private:
  static constexpr std::size_t allowance = 1 << 20;

  const Value& container_;
  std::size_t spent_ = 0;
};

}  // namespace

// Expands the command that starts the program, and notes in the CommandLine what it reads and how.
class CommandLine::ScriptReader {
 public:
  ScriptReader(CommandLine& line, Environment& environment) : line_(line), environment_(environment) {}

  Words read() {
    const std::string_view script = line_.invocation_.script->text();
    const Launch launch = find_launch(script);
    if (launch.at == nowhere) return {};
    line_.has_outside_words_ = launch.is_one_of_several;

    std::size_t start = line_start(script, launch.at);
    if (script.substr(start, launch.at - start).find_first_of(";&|(") != nowhere) start = skip_to(launch.at, start);
    line_.preamble_ = script.substr(0, start);
    Words words = split(environment_.as_the_kubelet_passes(script.substr(start)));
    if (words.empty() || words.front() != "eval") return words;

    for (Passage* passage : {&line_.arguments_, &line_.extra_flags_}) {
      if (*passage != Passage::unread) *passage = Passage::evaluated;
    }
    return split(join(words, " "));
  }

 private:
  // Passes over the commands before the launch on its line.
  std::size_t skip_to(std::size_t launch, std::size_t start) const {
    const std::string_view script = line_.invocation_.script->text();
    for (std::size_t end = start; end < launch;) {
      end = start + split_command(script.substr(start)).end;
      if (end < launch) start = end + 1;
    }
    return start;
  }

  Words split(std::string_view command) {
    return split_command(command, [this](const Reference& reference) { return expand(reference); }).words;
  }

  static Words unknown() { return {std::string(1, unknown_text)}; }

  static void note(Passage& passage, const Reference& reference) {
    passage = std::max(passage, reference.quoted ? Passage::intact : Passage::split);
  }

  Words expand(const Reference& reference) {
    if (environment_.is_exhausted()) return unknown();
    if (reference.name.ends_with("[@]")) return gathered_array();
    if (reference.name == "@" || reference.name == "*") {
      note(line_.arguments_, reference);
      return arguments(1, nowhere);
    }
    if (go::is_digit(reference.name.front())) return arguments(static_cast<std::size_t>(reference.name[0] - '0'), 1);
    if (reference.name == extra_flags_variable) note(line_.extra_flags_, reference);
    return variable(reference);
  }

  Words arguments(std::size_t first, std::size_t most) {
    const std::vector<const Value*>& all = line_.invocation_.arguments;
    Words words;
    for (std::size_t index = first; index < all.size() && words.size() < most; ++index) {
      environment_.spend(words.emplace_back(environment_.as_the_kubelet_passes(all[index]->text())).size());
    }
    return words;
  }

  Words variable(const Reference& reference) {
    const Value* variable = environment_.find(reference.name);
    if (variable ? !(*variable)["valueFrom"].is_null()
                 : reference.name == extra_flags_variable && (*line_.container_)["envFrom"]) {
      line_.has_outside_words_ = line_.has_outside_words_ || !reference.quoted || reference.name.ends_with("ARGS");
      return unknown();
    }
    if (!variable && !reference.fallback) return unknown();
    environment_.spend(line_.preamble_.size());
    if (contains(line_.preamble_, cat(reference.name, "="))) {
      if (variable) line_.variables_.push_back(&(*variable)["value"]);
      return unknown();
    }
    if (variable && !(*variable)["value"].empty()) {
      line_.variables_.push_back(&(*variable)["value"]);
      return {environment_.as_the_kubelet_passes((*variable)["value"].text())};
    }
    const std::string_view fallback = reference.fallback.value_or("");
    return contains(fallback, "$") || (*line_.container_)["envFrom"] ? unknown() : Words{std::string(fallback)};
  }

  // A script that avoids `eval` on the whole command gathers the extra flags and its arguments in an array.
  Words gathered_array() {
    environment_.spend(line_.preamble_.size());
    Words words = unknown();
    if (contains(line_.preamble_, cat("+=($", extra_flags_variable))) {
      line_.extra_flags_ = Passage::listed;
      std::string extra = replace_all(variable({extra_flags_variable}).front(), "\\\n", "");
      std::ranges::replace(extra, '\n', ' ');
      std::ranges::move(split_command(extra).words, std::back_inserter(words));
    }
    if (contains(line_.preamble_, "\"$@\"") || contains(line_.preamble_, "for arg")) {
      line_.arguments_ = Passage::intact;
      std::ranges::move(arguments(1, nowhere), std::back_inserter(words));
    }
    return words;
  }

  CommandLine& line_;
  Environment& environment_;
};

Invocation::Invocation(const Value& container) {
  for (const std::string_view part : {"command", "args"}) {
    for (const Value& word : container[part].items()) arguments.push_back(&word);
  }
  const auto is_shell = [](const Value* word) {
    return is_one_of(base_name(word->text()), {"sh", "bash", "dash", "ash", "zsh"});
  };
  const auto asks_for_script = [](const Value* word) {
    return word->text().starts_with('-') && !word->text().starts_with("--") && contains(word->text(), "c");
  };
  // The shell may come after `env` or an init program.
  const auto early = arguments.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(arguments.size(), 3));
  const auto shell = std::find_if(arguments.begin(), early, is_shell);
  if (shell == early) return;
  auto word = std::find_if(shell, arguments.end(), asks_for_script);
  word = std::find_if(word, arguments.end(), [](const Value* next) { return !next->text().starts_with('-'); });
  if (word == arguments.end()) return;
  script = *word;
  arguments.erase(arguments.begin(), word + 1);
}

CommandLine::CommandLine(const Value& container) : container_(&container), invocation_(container) {
  Environment environment(container);
  Words words;
  if (invocation_.script) {
    words = ScriptReader(*this, environment).read();
  } else {
    arguments_ = Passage::intact;
    for (const Value* word : invocation_.arguments) words.push_back(environment.as_the_kubelet_passes(word->text()));
  }
  const bool is_entry_point = !container["command"] && !invocation_.script;
  runs_vllm_ =
      starts_vllm(words) || (is_entry_point && base_name(container["image"].text()).starts_with("vllm-openai"));
  flags_ = flags_among(words, runs_vllm_);
  has_outside_words_ = has_outside_words_ || environment.is_exhausted() || find("config") != nullptr;
}

const Flag* CommandLine::find(std::string_view name) const {
  const auto last = std::find_if(flags_.rbegin(), flags_.rend(), [&](const Flag& flag) { return flag.name == name; });
  return last == flags_.rend() ? nullptr : &*last;
}

std::optional<std::int64_t> CommandLine::number(std::string_view name, std::int64_t otherwise) const {
  const Flag* flag = find(name);
  return flag ? go::parse_int(cut(flag->value, " ").before) : otherwise;
}

bool CommandLine::may_hide(std::string_view name) const {
  if (has_outside_words_) return true;
  const std::string other_spelling = replace_all(name, "-", "_");
  const auto mentions = [&](std::string_view text) { return contains(text, name) || contains(text, other_spelling); };
  // A variable that the script rewrites is not followed.
  const auto is_unfollowed = [&](const Value* value) { return mentions(value->text()) && !find(name); };
  return mentions(preamble_) || std::ranges::any_of(variables_, is_unfollowed);
}

// The nth flag of a spelling is written where that spelling stands for the nth time.
const Value& CommandLine::source_of(const Flag& flag) const {
  auto earlier =
      std::count_if(flags_.data(), &flag, [&](const Flag& other) { return other.spelling == flag.spelling; });
  std::vector<const Value*> sources = variables_;
  if (invocation_.script) sources.insert(sources.begin(), invocation_.script);
  sources.insert(sources.end(), invocation_.arguments.begin(), invocation_.arguments.end());

  for (const Value* source : sources) {
    const std::string_view text = source->text().substr(source == invocation_.script ? preamble_.size() : 0);
    for (Cut piece = cut(text, flag.spelling); piece.found; piece = cut(piece.after, flag.spelling)) {
      const bool is_whole = leading_name(piece.after).empty() && !piece.after.starts_with('-');
      if (is_whole && earlier-- == 0) return *source;
    }
  }
  return *container_;
}

}  // namespace llmrender::lints
