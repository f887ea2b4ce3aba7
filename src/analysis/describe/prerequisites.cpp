#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "analysis/describe/parts.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "k8s/pod.hpp"

namespace llmrender::analysis {
namespace {

using Type = Prerequisite::Type;

// Who brings the APIs that Kubernetes lacks.
constexpr auto providers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"cert-manager.io", "cert-manager"},
    {"gateway.networking.k8s.io", "Gateway API"},
    {"inference.networking.k8s.io", "Gateway API Inference Extension"},
    {"inference.networking.x-k8s.io", "Gateway API Inference Extension"},
    {"keda.sh", "KEDA"},
    {"leaderworkerset.x-k8s.io", "LeaderWorkerSet"},
    {"llmd.ai", "llm-d's workload variant autoscaler"},
    {"opentelemetry.io", "OpenTelemetry Operator"},
    {"resource.k8s.io", "Kubernetes 1.34 or later, with a DRA driver"},
    {"serving.knative.dev", "Knative Serving"},
});

// A field of a rendered object that names another object.
struct NamingField {
  std::string_view key;
  std::string_view name_key;  // Where the name is, if the field is a map.
  std::string_view api_version;
  std::string_view kind;
  bool is_namespaced = true;
};

constexpr auto naming_fields = std::to_array<NamingField>({
    {"secretKeyRef", "name", "v1", "Secret"},
    {"secretRef", "name", "v1", "Secret"},
    {"nodePublishSecretRef", "name", "v1", "Secret"},
    {"secret", "secretName", "v1", "Secret"},
    {"secret", "name", "v1", "Secret"},
    {"imagePullSecrets", "name", "v1", "Secret"},
    {"configMapKeyRef", "name", "v1", "ConfigMap"},
    {"configMapRef", "name", "v1", "ConfigMap"},
    {"configMap", "name", "v1", "ConfigMap"},
    {"persistentVolumeClaim", "claimName", "v1", "PersistentVolumeClaim"},
    {"serviceAccountName", "", "v1", "ServiceAccount"},
    {"resourceClaimName", "", "resource.k8s.io/v1", "ResourceClaim"},
    {"resourceClaimTemplateName", "", "resource.k8s.io/v1", "ResourceClaimTemplate"},
    {"deviceClassName", "", "resource.k8s.io/v1", "DeviceClass", false},
    {"ingressClassName", "", "networking.k8s.io/v1", "IngressClass", false},
    {"priorityClassName", "", "scheduling.k8s.io/v1", "PriorityClass", false},
    {"runtimeClassName", "", "node.k8s.io/v1", "RuntimeClass", false},
    {"storageClassName", "", "storage.k8s.io/v1", "StorageClass", false},
});

class Collector {
 public:
  Collector(const Batch& batch, const kserve::Catalog& catalog) : catalog_(catalog) {
    for (const Rendering& rendering : batch.services) {
      made_.insert(key_of(rendering.service));
      for (const Value& object : rendering.objects) {
        const ObjectId id = ObjectId::of(object);
        made_.insert(key_of(id));
        if (id.kind == "Certificate")
          made_.insert({"Secret", id.namespace_name, std::string(object["spec"]["secretName"].text())});
      }
    }
  }

  void collect(const Rendering& rendering, const Topology& topology) {
    service_ = &rendering.service;
    for (const Value& object : rendering.objects) {
      const ObjectId id = ObjectId::of(object);
      for (const auto& [group, provider] : providers) {
        if (group == k8s::group_of(id.api_version)) need(Type::api, {id.api_version, id.kind}).detail = provider;
      }
      if (find_item(object["spec"]["metrics"], "type", "External")) {
        need(Type::api, {"external.metrics.k8s.io/v1beta1", "ExternalMetricValueList"}).detail = "a metrics adapter";
      }
      if (id.namespace_name.empty()) need(Type::permission, id).detail = "cluster-scoped";
      search(object["spec"]);
    }
    for (const Stop& stop : topology.stops) {
      if (stop.external && stop.object.kind != "URL" && stop.object.kind != "Node") need_object(stop.object);
    }
    if (const Value& pool = rendering.resolved["spec"]["router"]["scheduler"]["pool"]["ref"]["name"]; !pool.empty())
      need_named("inference.networking.k8s.io/v1", "InferencePool", true, pool);
  }

  std::vector<Prerequisite> take() && {
    std::vector<Prerequisite> all;
    all.reserve(needs_.size());
    for (auto& [key, found] : needs_) {
      if (!found.keys.empty()) found.prerequisite.detail = cat("with ", join(found.keys, ", "));
      all.push_back(std::move(found.prerequisite));
    }
    return all;
  }

 private:
  using Key = std::tuple<std::string, std::string, std::string>;
  struct Need {
    Prerequisite prerequisite;
    std::set<std::string_view> keys;
  };

  static Key key_of(const ObjectId& id) { return {id.kind, id.namespace_name, id.name}; }

  Need& record(Type type, const ObjectId& id) {
    const Key key = type == Type::api ? Key{id.kind, id.api_version, ""} : key_of(id);
    Need& found = needs_.try_emplace({type, key}, Need{{.type = type, .object = id}, {}}).first->second;
    std::vector<ObjectId>& services = found.prerequisite.needed_by;
    if (services.empty() || services.back() != *service_) services.push_back(*service_);
    return found;
  }

  Prerequisite& need(Type type, const ObjectId& id) { return record(type, id).prerequisite; }

  void need_object(const ObjectId& id, std::string_view key = {}) {
    if (made_.contains(key_of(id)) || (id.kind == "ServiceAccount" && id.name == "default")) return;
    Need& found = record(Type::object, id);
    if (!key.empty()) found.keys.insert(key);
    // The catalog gives a namespace even to the cluster-scoped kinds, unless they are KServe's concern.
    const auto is_in = [&](std::string_view home) {
      return catalog_.find({k8s::group_of(id.api_version), id.kind}, home, id.name) != nullptr;
    };
    found.prerequisite.given = is_in(id.namespace_name) ||
                               (id.namespace_name.empty() &&
                                (is_in(catalog_.default_namespace()) || is_in(catalog_.options().system_namespace)));
  }

  void need_named(std::string_view api_version, std::string_view kind, bool is_namespaced, const Value& name,
                  const Value& key = {}) {
    if (name.text().empty()) return;
    need_object({std::string(api_version), std::string(kind), is_namespaced ? service_->namespace_name : "",
                 std::string(name.origin().secret ? "(hidden)" : name.text())},
                key.origin().secret ? "" : key.text());
  }

  void follow(const NamingField& field, const Value& value) {
    for (const Value& item : value.items()) follow(field, item);
    if (value["optional"].boolean()) return;
    need_named(field.api_version, field.kind, field.is_namespaced,
               field.name_key.empty() ? value : value[field.name_key], value["key"]);
  }

  void search(const Value& value) {
    for (const Value& item : value.items()) search(item);
    for (const auto& [key, member] : value.members()) {
      // The keys in these are the user's own.
      if (is_one_of(key, {"metadata", "selector", "nodeSelector", "volumeAttributes", "config"})) continue;
      for (const NamingField& field : naming_fields) {
        if (field.key == key) follow(field, member);
      }
      if (key == "authenticationRef") {
        const std::string_view kind = member["kind"].text("TriggerAuthentication");
        need_named("keda.sh/v1alpha1", kind, !kind.starts_with("Cluster"), member["name"]);
      }
      search(member);
    }
  }

  const kserve::Catalog& catalog_;
  const ObjectId* service_ = nullptr;
  std::set<Key> made_;
  std::map<std::pair<Type, Key>, Need> needs_;
};

}  // namespace

std::vector<Prerequisite> prerequisites_of(const Batch& batch, const std::vector<Topology>& topologies,
                                           const kserve::Catalog& catalog) {
  Collector collector(batch, catalog);
  for (std::size_t index = 0; index < topologies.size(); ++index)
    collector.collect(batch.services[index], topologies[index]);
  return std::move(collector).take();
}

}  // namespace llmrender::analysis
