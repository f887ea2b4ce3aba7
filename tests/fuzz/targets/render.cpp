#include "llmrender/explain.hpp"
#include "llmrender/lint.hpp"
#include "llmrender/llmrender.hpp"
#include "targets.hpp"

namespace llmrender::fuzz {

void render_file(std::string_view input) {
  Sources sources;
  Parsed parsed = parse_yaml(sources, "in.yaml", std::string(input));
  if (!parsed.ok()) return;
  Cluster cluster = Cluster::with_builtin_presets(sources);
  cluster.add(std::move(parsed.documents));
  const Batch batch = render_all(cluster);

  expect(format(batch.diagnostics, sources).empty() == batch.diagnostics.empty(), "every finding is printed");
  expect(!has_errors(lint_together(batch.services, cluster)), "a lint is no error");
  const Explanation explanation = explain(batch);
  expect(to_text(explanation, sources).empty() == explanation.services.empty(), "every service is explained");
  for (const Rendering& service : batch.services) {
    expect(batch.ok() || service.objects.empty(), "a refused run has no objects");
    expect(!has_errors(lint(service, cluster)), "a lint is no error");
    expect(parse_yaml(sources, "out.yaml", to_yaml(service.objects)).documents.size() == service.objects.size(),
           "the objects read back");
  }
}

}  // namespace llmrender::fuzz
