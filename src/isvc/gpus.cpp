#include "isvc/gpus.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "core/values.hpp"
#include "kserve/settings.hpp"
#include "yaml/json.hpp"

namespace llmrender::isvc {

Value gpu_types(kserve::Context& context, const Value& annotations) {
  Value types = Value::list("nvidia.com/gpu", "amd.com/gpu", "intel.com/gpu", "habana.ai/gaudi");
  append_items(types, kserve::custom_gpu_types(context));

  const Value& written = annotations[gpu_types_annotation];
  if (written.empty()) return types;
  std::string problem;
  Value more = yaml::parse_embedded_json(written.text(), written.origin(), problem).value_or(Value());
  if (!more.is_list() || more.empty() ||
      std::ranges::any_of(more.items(), [](const Value& name) { return name.text().empty(); })) {
    throw refusal("invalid-value", written,
                  cat("the annotation `", gpu_types_annotation, "` must be a JSON array of one or more resource names"))
        .hint(R"(write it like '["example.com/gpu"]')");
  }
  append_items(types, std::move(more));
  return types;
}

NodePlan plan_ray_nodes(std::int64_t total, std::int64_t head_request, std::int64_t worker_request) {
  if (worker_request <= 0) {
    const std::int64_t head = std::max<std::int64_t>(head_request, 1);
    return {.nodes = 1 + std::max<std::int64_t>(total - head, 0), .head_gpus = head, .worker_gpus = 1};
  }
  if (worker_request >= total || head_request >= total) return {.nodes = 1, .head_gpus = total, .worker_gpus = 0};

  // The count of nodes takes the head to be as large as a worker, even if it asks for less.
  const std::int64_t workers = (total - 1) / worker_request;
  return {.nodes = 1 + workers,
          .head_gpus = head_request == 0 ? total - workers * worker_request : head_request,
          .worker_gpus = worker_request};
}

}  // namespace llmrender::isvc
