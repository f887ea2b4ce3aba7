#include <algorithm>
#include <map>
#include <utility>

#include "analysis/lint/lints.hpp"
#include "analysis/lint/shell.hpp"
#include "core/text.hpp"
#include "k8s/pod.hpp"
#include "k8s/wording.hpp"

namespace llmrender::lints {
namespace {

using k8s::quoted;

// What a shell does to a text that was meant otherwise.
struct Damage {
  std::string what;
  std::string_view remedy;
};

// `--flag value` in one argument counts on being split.
bool is_meant_as_one_word(const std::vector<std::string>& words) {
  return words.size() > 1 && (!words[0].starts_with('-') || (contains(words[0], "=") && !words[1].starts_with('-')));
}

std::optional<Damage> damage_by_eval(std::string_view text, Passage passage, bool is_argument, bool more_follows) {
  constexpr std::string_view quote_it = "put the value in single quotes, inside YAML's own quotes";
  const ShellCommand command = split_command(text);
  const std::string_view rest = text.substr(command.end);
  if (command.has_open_quote)
    return Damage{"a quote is never closed, so the script fails", "close the quote, or put a backslash before it"};
  if (command.unquotes_json) return Damage{"the JSON loses its double quotes", quote_it};
  if (rest.starts_with('\n') && (more_follows || !trim(rest).empty())) {
    return Damage{"a line break ends the command, and the flags after it are lost",
                  "keep it on one line; in YAML, `>-` joins lines and leaves no break at the end"};
  }
  if (rest.starts_with('#')) {
    if (passage == Passage::listed) return {};
    return Damage{"`#` starts a comment, and the flags after it are lost", "remove it, or put it in single quotes"};
  }
  if (!trim(rest).empty()) return Damage{cat(quoted(rest.substr(0, 1)), " is taken for an operator"), quote_it};
  if (command.expands_braces && passage == Passage::evaluated)
    return Damage{"the braces are expanded into several words", quote_it};
  if (is_argument && is_meant_as_one_word(command.words)) return Damage{"it is split at its spaces", quote_it};
  return {};
}

std::optional<Damage> damage_by_splitting(std::string_view text, bool is_argument) {
  if (!is_argument) {
    if (!contains(text, "'{") && !contains(text, "'[")) return {};
    return Damage{"the single quotes stay around the JSON", "leave them out, and the JSON's spaces too"};
  }
  const std::string copy(text);
  const auto words = split_command("$1", [&](const Reference&) { return std::vector{copy}; }).words;
  if (!is_meant_as_one_word(words)) return {};
  return Damage{"it is split at its spaces", "leave out the spaces, or have the script pass `\"$@\"` in quotes"};
}

std::optional<Damage> damage_to(std::string_view text, Passage passage, bool is_argument, bool more_follows) {
  if (passage == Passage::split) return damage_by_splitting(text, is_argument);
  if (passage == Passage::evaluated) return damage_by_eval(text, passage, is_argument, more_follows);
  if (passage == Passage::listed) return damage_by_eval(replace_all(text, "\n", " "), passage, is_argument, false);
  return {};
}

void report_damage(const Pod& pod, const Value& text, std::string_view name, Passage passage, const Damage& damage,
                   Findings& findings) {
  const std::string_view how = passage == Passage::split ? " on without quotes: " : " through `eval`: ";
  findings.warning("argument-mangled-by-shell", text, cat("the start-up script passes ", name, how, damage.what))
      .related(*pod.command.invocation().script, "the script")
      .hint(std::string(damage.remedy));
}

void check_arguments(const Pod& pod, Findings& findings) {
  const Passage passage = pod.command.passage_of_arguments();
  const std::vector<const Value*>& arguments = pod.command.invocation().arguments;
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    if (const auto damage = damage_to(arguments[index]->text(), passage, true, index + 1 < arguments.size()))
      report_damage(pod, *arguments[index], "this argument", passage, *damage, findings);
  }
}

// Manifests written for KServe's `eval` count on its splitting. The built-in scripts do that for quoted JSON alone.
void check_unsplit_flags(const Pod& pod, Findings& findings) {
  if (pod.command.passage_of_arguments() != Passage::intact) return;
  for (const Value* argument : pod.command.invocation().arguments) {
    const Cut words = cut(trim(argument->text()), " ");
    const bool is_quoted_json = trim(words.after).starts_with("'{") || trim(words.after).starts_with("'[");
    if (!words.found || !words.before.starts_with("--") || contains(words.before, "=") || argument->origin().secret)
      continue;
    if (is_quoted_json && pod.command.invocation().script) continue;
    findings
        .warning("argument-not-split", *argument,
                 cat(quoted(words.before),
                     " and what follows it reach the program as one argument, since no shell splits them"))
        .hint("write `--flag=value`, or give each word an item of its own");
  }
}

void check_extra_flags(const Subject& subject, const Pod& pod, Findings& findings) {
  const Value* variable = k8s::find_env(pod.main, extra_flags_variable);
  if (!variable || (*variable)["value"].empty()) return;
  const Value& text = (*variable)["value"];
  const Invocation& invocation = pod.command.invocation();
  const Passage passage = pod.command.passage_of_extra_flags();
  const bool more_follows = pod.command.passage_of_arguments() == passage && invocation.arguments.size() > 1;
  if (const auto damage = damage_to(text.text(), passage, false, more_follows))
    report_damage(pod, text, quoted(extra_flags_variable), passage, *damage, findings);

  if (passage != Passage::unread || !pod.command.runs_vllm() || !subject.is_llm || !pod.main["command"]) return;
  const auto mentions = [](const Value* word) { return word && contains(word->text(), extra_flags_variable); };
  if (mentions(invocation.script) || std::ranges::any_of(invocation.arguments, mentions)) return;
  findings
      .warning(
          "setting-has-no-effect", text,
          cat(quoted(extra_flags_variable), " is read by the presets' script, but not by this container's command"))
      .related(pod.main["command"], "the command")
      .hint("move the flags to where the command's other flags are");
}

// Flags that programs collect, instead of keeping the last.
bool may_repeat(const Flag& flag) {
  return flag.name.size() == 1 || is_one_of(flag.name, {"middleware",
                                                        "load-model",
                                                        "model-repository",
                                                        "model-store",
                                                        "backend-config",
                                                        "cache-config",
                                                        "metrics-config",
                                                        "trace-config",
                                                        "host-policy",
                                                        "rate-limit-resource",
                                                        "cuda-memory-pool-byte-size",
                                                        "http-restricted-api",
                                                        "grpc-restricted-protocol",
                                                        "enable-tls",
                                                        "header",
                                                        "env",
                                                        "label",
                                                        "set",
                                                        "include",
                                                        "exclude"});
}

std::string shown_value(const Flag& flag, const Value& source) {
  const bool is_credential = flag.name.ends_with("key") || flag.name.ends_with("token") ||
                             contains(flag.name, "password") || contains(flag.name, "secret");
  if (is_credential || source.origin().secret) return "a value";
  return flag.value.empty() ? "no value" : quoted(flag.value);
}

void check_repeats(const CommandLine& command, Findings& findings) {
  constexpr std::size_t most_reports = 16;
  const auto setting_of = [](const Flag& flag) { return flag.value.empty() ? "true" : to_lower(flag.value); };
  std::map<std::string_view, const Flag*> last_of;
  std::size_t reports = 0;
  for (const Flag& flag : command.flags()) {
    const Flag* earlier = std::exchange(last_of[flag.name], &flag);
    if (!earlier || may_repeat(flag) || !is_known(flag.value) || !is_known(earlier->value)) continue;
    if (flag.value == earlier->value || (setting_of(flag) == "true" && setting_of(*earlier) == "true")) continue;
    const Value& first = command.source_of(*earlier);
    const Value& second = command.source_of(flag);
    findings
        .warning("flag-repeated", second,
                 cat(quoted(flag.spelling), " is given twice, with ", shown_value(*earlier, first), " and then with ",
                     shown_value(flag, second)))
        .related(&first == &second ? Place() : Place(first), "first given here")
        .hint("most programs take the last; to be sure, set it in one place");
    if (++reports == most_reports) return;
  }
}

}  // namespace

void lint_arguments(const Subject& subject, Findings& findings) {
  for (const Pod& pod : subject.pods) {
    check_arguments(pod, findings);
    check_unsplit_flags(pod, findings);
    check_extra_flags(subject, pod, findings);
    check_repeats(pod.command, findings);
  }
}

}  // namespace llmrender::lints
