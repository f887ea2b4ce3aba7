#include "llmrender/diff.hpp"

#include <array>

#include "terminal.hpp"
#include "workspace.hpp"

namespace llmrender::cli {
namespace {

Workspace load_side(const Arguments& arguments, const std::string& path, std::string_view presets_option) {
  Workspace workspace(arguments);
  workspace.load_presets(arguments.list(presets_option));
  workspace.load_inputs({path});
  return workspace;
}

void check_operands(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (paths.size() == 1 && !arguments.has("old-presets") && !arguments.has("new-presets")) {
    throw Failure("there is nothing to compare it with", "give NEW too, or `--old-presets` or `--new-presets`");
  }
  if (paths.front() == "-" && paths.back() == "-") throw Failure("stdin can be only one of OLD and NEW");
}

std::string formatted(const Diff& changes, const Sources& sources, const Arguments& arguments) {
  if (arguments.text("output") == "json") return to_json(changes, sources);
  if (arguments.text("output") == "markdown") return to_markdown(changes, sources);
  return to_text(changes, sources, wants_color(arguments, Stream::out));
}

Exit run_diff(const Arguments& arguments) {
  check_operands(arguments);
  Workspace before = load_side(arguments, arguments.operands.front(), "old-presets");
  Workspace after = load_side(arguments, arguments.operands.back(), "new-presets");
  // One side may be empty: that is how the first service is added, or the last one removed.
  if (before.cluster.services().empty()) after.require_service();
  before.render();
  after.render();
  // The old side's warnings are history.
  if (!before.batch.ok()) {
    before.report();
    throw Failure("OLD cannot be rendered");
  }
  if (!after.report()) throw Failure(after.batch.ok() ? "NEW does not pass `--strict`" : "NEW cannot be rendered");
  const Diff changes = diff(before.batch, after.batch);
  print(formatted(changes, after.sources, arguments));
  return changes.empty() ? Exit::done : Exit::found;
}

constexpr std::array diff_options{
    Option{"old-presets", Takes::list, "PATH", "Presets for OLD only, over those of --presets"},
    Option{"new-presets", Takes::list, "PATH", "Presets for NEW only, over those of --presets"},
    Option{"output", Takes::text, "text|markdown|json", "The format; Markdown suits a pull request", "text", 'o'},
};

}  // namespace

extern constexpr Command diff_command{
    .name = "diff",
    .operands = "OLD [NEW]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Compare two renderings, and say what the change will do",
    .details =
        "Leads with the consequences: what the cluster will refuse, what is deleted or created, which pods "
        "restart, and the change in GPUs.\n"
        "OLD and NEW are files or folders. Without NEW, OLD is compared with itself on other presets.\n"
        "Exits with 0 if nothing differs, 1 if something does, and 2 if either side cannot be rendered.",
    .examples =
        "llmrender diff old.yaml new.yaml\n"
        "git show main:chat.yaml | llmrender diff - chat.yaml --output markdown\n"
        "llmrender diff services/ --old-presets presets-now/ --new-presets presets-next/",
    .options = diff_options,
    .shares = Shares::rendering,
    .run = run_diff,
};

}  // namespace llmrender::cli
