#include "kserve/model_cache.hpp"

#include <utility>
#include <vector>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "k8s/hash.hpp"
#include "kserve/settings.hpp"

namespace llmrender::kserve {
namespace {

constexpr Rule cache_rule{"local-model-cache", "The model is read from a cache on the node"};

constexpr std::string_view namespace_label = "internal.serving.kserve.io/localmodel-namespace";
constexpr std::string_view claim_annotation = "internal.serving.kserve.io/localmodel-pvc-name";

bool holds(std::string_view cached, std::string_view wanted) {
  return is_path_within(without_suffix(wanted, "/"), without_suffix(cached, "/"));
}

const k8s::Entry* find_cache(Context& context, const std::vector<const k8s::Entry*>& caches, const Value& uri,
                             const Value& node_group) {
  const k8s::Entry* first = nullptr;
  for (const k8s::Entry* cache : caches) {
    const Value& spec = cache->document()["spec"];
    if (!holds(spec["sourceModelUri"].text(), uri.text())) continue;
    if (node_group && !has_text(spec["nodeGroups"], node_group.text())) continue;
    if (!first) {
      first = cache;
      continue;
    }
    context.findings
        .warning("ambiguous-choice", uri,
                 cat("caches `", first->id.name, "` and `", cache->id.name,
                     "` both hold this model; the first is taken, but a cluster may take either"))
        .related(spec["sourceModelUri"], "the other cache")
        .hint("choose one with the annotation `serving.kserve.io/nodegroup`, or remove the other");
    break;
  }
  return first;
}

void remove_labels(Value& metadata) {
  if (Value* labels = metadata.find("labels")) {
    labels->take(cache_label);
    labels->take(namespace_label);
  }
  if (Value* annotations = metadata.find("annotations")) {
    annotations->take(cache_source_annotation);
    annotations->take(claim_annotation);
  }
}

void add_labels(const Context& context, Value& metadata, const k8s::Entry& cache, const Value& node_group) {
  const Value& name = cache.document()["metadata"]["name"];
  const Value& spec = cache.document()["spec"];
  const Value& group = node_group ? node_group : spec["nodeGroups"].at(0);
  if (!group) {
    throw refusal("missing-field", missing_in(spec, "spec.nodeGroups"),
                  cat("cache `", name.text(), "` has no `nodeGroups`, so there is no claim to read it from"));
  }
  Value claim = stamped(derived(group, cat(name.text(), "-", group.text())), cache_rule);
  Value& labels = metadata.edit("labels");
  labels.set(cache_label, name);
  labels.set(namespace_label, unless_empty(stamped(derived(name, context.cluster.namespace_of(cache)), cache_rule)));
  Value& annotations = metadata.edit("annotations");
  annotations.set(cache_source_annotation, spec["sourceModelUri"]);
  annotations.set(claim_annotation, std::move(claim));
}

}  // namespace

void label_cached_model(Context& context, Value& metadata, const Value& uri) {
  if (!model_caches_enabled(context) || metadata["annotations"].find("serving.kserve.io/disable-localmodel")) {
    remove_labels(metadata);
    return;
  }
  if (uri.empty()) return;

  const Value& node_group = metadata["annotations"]["serving.kserve.io/nodegroup"];
  const Catalog& cluster = context.cluster;
  const k8s::Entry* cache =
      find_cache(context, cluster.list(kinds::namespace_model_cache, metadata["namespace"].text()), uri, node_group);
  if (!cache) cache = find_cache(context, cluster.list(kinds::model_cache, {}), uri, node_group);
  if (!cache) {
    remove_labels(metadata);
    return;
  }
  context.choose(*cache, "it holds the model", uri);
  add_labels(context, metadata, *cache, node_group);
}

Value cached_uri(const Value& metadata, const Value& uri) {
  const Value& label = metadata["labels"][cache_label];
  if (!label) return uri;
  const Value& claim = metadata["annotations"][claim_annotation];
  if (!claim) {
    throw refusal(
        "missing-field", label,
        cat("the label `", cache_label, "` names a cache, but no annotation `", claim_annotation, "` names its claim"))
        .hint("remove the label: KServe sets it when a cache holds the model");
  }
  const std::string_view source = metadata["annotations"][cache_source_annotation].text();
  const std::string_view rest = without_prefix(without_prefix(uri.text(), source), "/");
  const std::string key = k8s::sha256_hex(source).substr(0, 16);
  return stamped(derived(uri, cat("pvc://", claim.text(), "/models/", key, "/", rest)), cache_rule);
}

}  // namespace llmrender::kserve
