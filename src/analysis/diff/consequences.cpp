#include "analysis/diff/consequences.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "analysis/demand.hpp"
#include "k8s/nested.hpp"

namespace llmrender::analysis {
namespace {

struct KindField {
  std::string_view kind;
  std::string_view field;
};

// Only the kinds that llmrender makes.
constexpr auto immutable_fields = std::to_array<KindField>({
    {"Deployment", "spec.selector"},
    {"LeaderWorkerSet", "spec.leaderWorkerTemplate.subGroupPolicy"},
    {"ResourceClaimTemplate", "spec"},
    {"RoleBinding", "roleRef"},
    {"ClusterRoleBinding", "roleRef"},
    {"Secret", "type"},
});

// A change in one of these makes a new revision of the pods. The Service is Knative's.
constexpr auto pod_fields = std::to_array<KindField>({
    {"Deployment", "spec.template"},
    {"LeaderWorkerSet", "spec.leaderWorkerTemplate"},
    {"LeaderWorkerSet", "spec.networkConfig"},
    {"Service", "spec.template"},
});

template <class Table>
bool is_listed(const Table& table, std::string_view kind, std::string_view field) {
  return std::any_of(table.begin(), table.end(),
                     [&](const KindField& row) { return row.kind == kind && k8s::lies_within(field, row.field); });
}

// A Service keeps its address for life. An update that leaves it out is taken to mean the one it has.
void judge_cluster_ip(ObjectChange& change, FieldChange& field, const Value& before, const Value& after) {
  if (before["spec"]["type"].text() == "ExternalName" || after["spec"]["type"].text() == "ExternalName") return;
  field.immutable = !field.after.is_null();
  if (!field.immutable) change.caveat = "it stays headless until it is deleted and created again";
}

Restart restart_of(const ObjectChange& change, const Value& before, const Value& after) {
  const std::string& kind = change.object.kind;
  if (std::none_of(pod_fields.begin(), pod_fields.end(), [&](const KindField& row) { return row.kind == kind; }) ||
      before["spec"]["replicas"].integer(1) == 0) {
    return Restart::none;
  }
  if (change.refused && kind != "Service") return Restart::all_at_once;
  if (std::none_of(change.fields.begin(), change.fields.end(),
                   [&](const FieldChange& field) { return is_listed(pod_fields, kind, field.field); })) {
    return Restart::none;
  }
  if (kind == "Service") return Restart::revision;
  return after["spec"]["strategy"]["type"].text() == "Recreate" ? Restart::all_at_once : Restart::rolling;
}

std::map<std::string, Demand::Range> gpus_of(const Batch& batch) {
  Demand total;
  for (const Rendering& service : batch.services) {
    for (const Workload& workload : workloads_of(service.objects))
      add_demand(total, demand_of(workload, service.objects));
  }
  return std::move(total.gpus);
}

}  // namespace

void foresee_update(ObjectChange& change, const Value& before, const Value& after) {
  for (FieldChange& field : change.fields) {
    field.immutable = is_listed(immutable_fields, change.object.kind, field.field);
    if (change.object.kind == "Service" && field.field == "spec.clusterIP")
      judge_cluster_ip(change, field, before, after);
    if (change.object.kind == "LeaderWorkerSet" && field.field == "spec.leaderWorkerTemplate.size") {
      change.caveat = "where KServe's controller runs, its webhook refuses to change the size of a group";
    }
    change.refused = change.refused || field.immutable;
  }
  change.restart = restart_of(change, before, after);
}

std::vector<GpuChange> changed_gpus(const Batch& before, const Batch& after) {
  std::map<std::string, GpuChange> all;
  for (const auto& [resource, count] : gpus_of(before)) all[resource].before = count;
  for (const auto& [resource, count] : gpus_of(after)) all[resource].after = count;
  std::vector<GpuChange> changed;
  for (const auto& [resource, change] : all) {
    if (change.before != change.after) changed.push_back({resource, change.before, change.after});
  }
  return changed;
}

}  // namespace llmrender::analysis
