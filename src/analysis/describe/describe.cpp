#include "llmrender/describe.hpp"

#include <set>

#include "analysis/describe/parts.hpp"
#include "render/cluster_state.hpp"

namespace llmrender {
namespace {

void collect_images(const Value& pod, std::set<std::string_view>& images) {
  for (const std::string_view list : {"initContainers", "containers"}) {
    for (const Value& container : pod[list].items()) images.insert(container["image"].text());
  }
  for (const Value& volume : pod["volumes"].items()) images.insert(volume["image"]["reference"].text());
}

std::vector<std::string> images_of(const Batch& batch) {
  std::set<std::string_view> images;
  for (const Rendering& rendering : batch.services) {
    for (const analysis::Workload& workload : analysis::workloads_of(rendering.objects)) {
      for (const analysis::PodSet& set : workload.pods) collect_images(*set.spec, images);
    }
  }
  images.erase("");
  return {images.begin(), images.end()};
}

}  // namespace

Description describe(const Batch& batch, const Cluster& cluster, const Options& options) {
  Description description{.images = images_of(batch)};
  for (const Rendering& rendering : batch.services) {
    analysis::add_demand(description.total, description.services.emplace_back(analysis::topology_of(rendering)).demand);
  }
  description.prerequisites =
      analysis::prerequisites_of(batch, description.services, *cluster.state().catalog(options));
  return description;
}

}  // namespace llmrender
