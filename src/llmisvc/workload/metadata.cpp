#include "llmisvc/workload/metadata.hpp"

#include "core/values.hpp"
#include "k8s/pod.hpp"
#include "kserve/model_cache.hpp"

namespace llmrender::llmisvc {
namespace {

bool is_inherited_label(std::string_view key) {
  return key.starts_with("kueue.x-k8s.io") || key.starts_with(kserve::cache_label);
}

bool is_inherited_annotation(std::string_view key, const Role& role) {
  return is_inherited_label(key) || key.starts_with("k8s.v1.cni.cncf.io") || key.starts_with("prometheus.io") ||
         (role.traits.multi_node && key.starts_with("leaderworkerset.sigs.k8s.io"));
}

}  // namespace

Value inherited_annotations(const Service& service, const Role& role) {
  Value inherited;
  for (const auto& [key, value] : k8s::annotations_of(service.object).members()) {
    if (is_inherited_annotation(key, role)) inherited.add(key, value);
  }
  return inherited;
}

Value spec_annotations(const Value& spec) {
  Value annotations = spec["annotations"];
  annotations.take(model_routing_annotation);
  return annotations;
}

void propagate_metadata(const Service& service, const Role& role, Pod& pod) {
  for (const auto& [key, value] : k8s::labels_of(service.object).members()) {
    if (is_inherited_label(key)) pod.labels.set(key, value);
  }
  set_members(pod.labels, role.spec["labels"]);
  pod.annotations = inherited_annotations(service, role);
  set_members(pod.annotations, spec_annotations(role.spec));
}

}  // namespace llmrender::llmisvc
