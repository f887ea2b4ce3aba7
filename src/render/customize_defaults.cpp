// The API server fills a custom resource's defaults into its lists too. A tool that compares lists whole, as Argo CD
// does, then sees a difference that no sync removes.
#include <array>
#include <span>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "render/customize.hpp"

namespace llmrender::pipeline {
namespace {

constexpr Rule server_default_rule{"server-default",
                                   "the API server would add this, and `server-defaults` writes it out"};

enum class Shape : std::uint8_t { text, number, no, map, list_of_one_map };

// The field at the end of `path` gets the default wherever its parent is there. `[]` stands for each item of a list.
struct Default {
  std::string_view path;
  std::string_view text = {};
  Shape shape = Shape::text;
  int number = 0;
};

constexpr std::array route_defaults{
    Default{"spec.parentRefs[].group", "gateway.networking.k8s.io"},
    Default{"spec.parentRefs[].kind", "Gateway"},
    Default{"spec.rules[].matches", "", Shape::list_of_one_map},
    Default{"spec.rules[].matches[].path", "", Shape::map},
    Default{"spec.rules[].matches[].path.type", "PathPrefix"},
    Default{"spec.rules[].matches[].path.value", "/"},
    Default{"spec.rules[].matches[].headers[].type", "Exact"},
    Default{"spec.rules[].matches[].queryParams[].type", "Exact"},
    Default{"spec.rules[].backendRefs[].group"},
    Default{"spec.rules[].backendRefs[].kind", "Service"},
    Default{"spec.rules[].backendRefs[].weight", "", Shape::number, 1},
};

constexpr std::array route_filter_defaults{
    Default{"cors.maxAge", "", Shape::number, 5},
    Default{"requestMirror.backendRef.group"},
    Default{"requestMirror.backendRef.kind", "Service"},
    Default{"requestMirror.fraction.denominator", "", Shape::number, 100},
    Default{"requestRedirect.statusCode", "", Shape::number, 302},
};

constexpr std::array container_defaults{
    Default{"ports[].protocol", "TCP"},
    Default{"livenessProbe.grpc.service"},
    Default{"readinessProbe.grpc.service"},
    Default{"startupProbe.grpc.service"},
};

constexpr std::array volume_defaults{
    Default{"azureDisk.fsType", "ext4"},
    Default{"azureDisk.readOnly", "", Shape::no},
    Default{"iscsi.iscsiInterface", "default"},
    Default{"rbd.keyring", "/etc/ceph/keyring"},
    Default{"rbd.pool", "rbd"},
    Default{"rbd.user", "admin"},
    Default{"scaleIO.fsType", "xfs"},
    Default{"scaleIO.storageMode", "ThinProvisioned"},
};

// `replicas` has a default too, but written out it would fight the autoscaler.
constexpr std::array group_defaults{Default{"spec.leaderWorkerTemplate.size", "", Shape::number, 1}};
constexpr std::array knative_defaults{Default{"spec.template.spec.containers[].ports[].protocol", "TCP"}};

Value value_of(const Default& field) {
  switch (field.shape) {
    case Shape::number:
      return field.number;
    case Shape::no:
      return false;
    case Shape::map:
      return Value::map();
    case Shape::list_of_one_map:
      return Value::list(Value::map());
    case Shape::text:
      break;
  }
  return field.text;
}

template <class Visit>
void for_each_at(Value& value, std::string_view path, const Visit& visit) {
  if (path.empty()) return visit(value);
  const Cut step = cut(path, ".");
  Value* child = value.find(without_suffix(step.before, "[]"));
  if (child == nullptr) return;
  if (!step.before.ends_with("[]")) return for_each_at(*child, step.after, visit);
  for (Value& item : child->items()) for_each_at(item, step.after, visit);
}

void fill(Value& root, std::span<const Default> defaults) {
  for (const Default& field : defaults) {
    const std::size_t dot = field.path.rfind('.');
    const std::string_view key = field.path.substr(dot + 1);
    for_each_at(root, field.path.substr(0, dot), [&](Value& parent) {
      if (parent.is_map() && !parent[key]) parent.set(key, stamped(value_of(field), server_default_rule));
    });
  }
}

void fill_each(Value& root, std::string_view path, std::span<const Default> defaults) {
  for_each_at(root, path, [&](Value& item) { fill(item, defaults); });
}

}  // namespace

void add_server_defaults(Value& object) {
  const std::string_view kind = object["kind"].text();
  if (kind == "HTTPRoute") {
    fill(object, route_defaults);
    fill_each(object, "spec.rules[].filters[]", route_filter_defaults);
    fill_each(object, "spec.rules[].backendRefs[].filters[]", route_filter_defaults);
  } else if (kind == "LeaderWorkerSet") {
    fill(object, group_defaults);
    for (Value* pod : pod_specs_of(object)) {
      fill_each(*pod, "containers[]", container_defaults);
      fill_each(*pod, "initContainers[]", container_defaults);
      fill_each(*pod, "volumes[]", volume_defaults);
    }
  } else if (object["apiVersion"].text().starts_with("serving.knative.dev/")) {
    fill(object, knative_defaults);
  }
}

}  // namespace llmrender::pipeline
