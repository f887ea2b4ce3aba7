#include "analysis/lint/subject.hpp"

#include "core/origins.hpp"
#include "core/values.hpp"
#include "k8s/pod.hpp"
#include "kserve/component.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::lints {
namespace {

namespace kinds = kserve::kinds;

Layer::Kind kind_of(const Choice& choice, const Value& base_refs) {
  if (choice.object.kind == kinds::llm_config.name)
    return find_named(base_refs, choice.object.name) ? Layer::Kind::base_ref : Layer::Kind::preset;
  return choice.object.kind.ends_with(kinds::serving_runtime.name) ? Layer::Kind::preset : Layer::Kind::other;
}

const Value& nothing() {
  static const Value null;
  return null;
}

const Value& serving_container(const Value& pod, bool is_llm) {
  if (const Value* named = k8s::find_container(pod, is_llm ? llmisvc::main_container : kserve::server_container))
    return *named;
  return is_llm ? nothing() : pod["containers"].at(0);
}

const Value& role_of(const analysis::Workload& workload, const Value& spec, bool is_llm) {
  const std::string_view name = k8s::name_of(*workload.object);
  if (!is_llm || name.ends_with("-router-scheduler")) return nothing();
  return name.ends_with("-prefill") ? spec["prefill"] : spec;
}

}  // namespace

const Value& document_of(const Rendering& rendering, const kserve::Catalog& catalog) {
  const k8s::Entry* entry = catalog.find(rendering.service);
  const bool is_this_one = entry && position_of(entry->document()["metadata"]["name"]) == rendering.position;
  return is_this_one ? entry->document() : rendering.resolved;
}

Subject::Subject(const Rendering& rendered, const kserve::Catalog& catalog)
    : rendering(rendered),
      document(document_of(rendered, catalog)),
      spec(rendered.resolved["spec"]),
      is_llm(rendered.service.kind == kinds::llm_service.name),
      workloads(analysis::workloads_of(rendered.objects)) {
  for (const Choice& choice : rendering.choices) {
    if (const k8s::Entry* entry = catalog.find(choice.object))
      layers.push_back(
          {kind_of(choice, document["spec"]["baseRefs"]), &entry->document(), entry->tier == k8s::Tier::builtin});
  }
  layers.push_back({Layer::Kind::service, &document, false});

  for (const analysis::Workload& workload : workloads) {
    for (const analysis::PodSet& set : workload.pods) {
      const Value& main = serving_container(*set.spec, is_llm);
      pods.push_back({workload, *set.spec, role_of(workload, spec, is_llm), main, CommandLine(main), set.count,
                      &set == workload.pods.data()});
    }
  }
}

// Of the layers in its file, it is the last that starts before it.
const Layer* Subject::layer_of(const Value& value) const {
  const Position position = position_of(value);
  const Layer* found = nullptr;
  Position found_at;
  for (const Layer& layer : layers) {
    const Position start = layer.document->origin().position;
    if (!position || start.source != position.source || start > position || start < found_at) continue;
    found = &layer;
    found_at = start;
  }
  return found;
}

bool Subject::is_users(const Value& value) const {
  const Layer* layer = layer_of(value);
  return layer && (layer->kind == Layer::Kind::service || layer->kind == Layer::Kind::base_ref);
}

}  // namespace llmrender::lints
