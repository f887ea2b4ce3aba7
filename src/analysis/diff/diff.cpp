#include "llmrender/diff.hpp"

#include <array>
#include <map>

#include "analysis/diff/compare.hpp"
#include "analysis/diff/consequences.hpp"
#include "k8s/pod.hpp"

namespace llmrender {
namespace {

using Identity = std::array<std::string_view, 4>;

struct Versions {
  const Value* before = nullptr;
  const Value* after = nullptr;
  const ObjectId* service = nullptr;
};

// Without the version, since the cluster serves one object in all the versions of its group.
Identity identity_of(const Value& object) {
  return {k8s::namespace_of(object), k8s::name_of(object), object["kind"].text(),
          k8s::group_of(object["apiVersion"].text())};
}

void collect(std::map<Identity, Versions>& objects, const Batch& batch, const Value* Versions::* side) {
  for (const Rendering& service : batch.services) {
    for (const Value& object : service.objects) {
      Versions& versions = objects[identity_of(object)];
      versions.*side = &object;
      versions.service = &service.service;
    }
  }
}

ObjectChange change_of(const Versions& versions) {
  ObjectChange change{.object = ObjectId::of(versions.after != nullptr ? *versions.after : *versions.before),
                      .service = *versions.service};
  if (versions.before == nullptr) {
    change.action = ObjectChange::Action::create;
  } else if (versions.after == nullptr) {
    change.action = ObjectChange::Action::remove;
  } else {
    change.fields = analysis::changed_fields(*versions.before, *versions.after);
    analysis::foresee_update(change, *versions.before, *versions.after);
  }
  return change;
}

}  // namespace

Diff diff(const Batch& before, const Batch& after) {
  std::map<Identity, Versions> objects;
  collect(objects, before, &Versions::before);
  collect(objects, after, &Versions::after);
  Diff result{.gpus = analysis::changed_gpus(before, after)};
  for (const auto& [identity, versions] : objects) {
    if (versions.before != nullptr && versions.after != nullptr && *versions.before == *versions.after) continue;
    result.objects.push_back(change_of(versions));
  }
  return result;
}

}  // namespace llmrender
