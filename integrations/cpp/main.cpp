// Prints the objects for the manifests on stdin.
#include <iostream>
#include <iterator>
#include <llmrender/llmrender.hpp>

int main() {
  llmrender::Sources sources;
  llmrender::Parsed input = llmrender::parse_yaml(sources, "<stdin>", {std::istreambuf_iterator<char>(std::cin), {}});
  std::cerr << llmrender::format(input.diagnostics, sources);
  if (!input.ok()) return 1;

  auto cluster = llmrender::Cluster::with_builtin_presets(sources);
  cluster.add(std::move(input.documents));
  const llmrender::Batch batch = llmrender::render_all(cluster, {.default_namespace = "llm"});
  std::cerr << llmrender::format(batch.diagnostics, sources);
  for (const llmrender::Rendering& service : batch.services) std::cout << llmrender::to_yaml(service.objects);
  return batch.ok() ? 0 : 1;
}
