#include "llmisvc/resolve/hidden_values.hpp"

#include <array>

#include "core/origins.hpp"
#include "core/text.hpp"

namespace llmrender::llmisvc {
namespace {

// What presets reach through a guard or a function, so that only a part of the path is seen being read.
constexpr auto guarded_fields = std::to_array<std::string_view>(
    {"spec.parallelism", "spec.kvCacheOffloading", "spec.template.terminationGracePeriodSeconds",
     "spec.worker.terminationGracePeriodSeconds", "spec.prefill.parallelism", "spec.prefill.kvCacheOffloading",
     "spec.prefill.template.terminationGracePeriodSeconds", "spec.prefill.worker.terminationGracePeriodSeconds"});

const Value& value_at(const Value& spec, std::string_view field) {
  const Value* value = &spec;
  for (const std::string_view key : split(without_prefix(field, "spec."), '.')) value = &(*value)[key];
  return *value;
}

bool is_hidden(const Value& own, const Value& overlaid, std::string_view field) {
  return field.starts_with("spec.") && !value_at(own, field) && !value_at(overlaid, field).empty();
}

bool is_within(std::string_view field, std::string_view outer) { return cat(field, ".").starts_with(cat(outer, ".")); }

std::string way_out(std::string_view field) {
  return cat("set `", field, "` on the service itself: templates run on the service before its baseRefs are merged in");
}

void warn(Findings& findings, const Value& overlaid, std::string_view field, Position read_at) {
  findings
      .warning("value-invisible-to-preset", value_at(overlaid, field),
               cat("a template reads `", field, "`, but cannot see a value that only a baseRef sets"))
      .related(read_at, "read here")
      .hint(way_out(field));
}

}  // namespace

void warn_of_hidden_values(Findings& findings, const Value& own, const Value& overlaid,
                           const std::vector<k8s::FieldRead>& reads) {
  for (const auto& [field, position] : reads) {
    if (is_hidden(own, overlaid, field) && !value_at(overlaid, field).is_map()) {
      warn(findings, overlaid, field, position);
      continue;
    }
    for (const std::string_view guarded : guarded_fields) {
      const bool only_guards = field == "spec" || (field == "spec.prefill" && own["prefill"]);
      if (!only_guards && is_within(guarded, field) && is_hidden(own, overlaid, guarded))
        warn(findings, overlaid, guarded, position);
    }
  }
}

void explain_hidden_value(Refusal& refused, const Value& own, const Value& overlaid) {
  for (Diagnostic& diagnostic : refused.diagnostics) {
    for (const std::string_view field : {"spec.parallelism", "spec.prefill.parallelism", "spec.prefill"}) {
      if (!is_hidden(own, overlaid, field) || !contains(diagnostic.message, cat("`", field, "`"))) continue;
      Finding(diagnostic).related(value_at(overlaid, field), "only a baseRef sets it").hint(way_out(field));
    }
  }
}

}  // namespace llmrender::llmisvc
