#include "k8s/pod.hpp"

#include <utility>

#include "core/text.hpp"
#include "core/values.hpp"

namespace llmrender::k8s {
namespace {

void add_named_if_absent(Value& list, Value item) {
  if (!find_named(list, item["name"].text())) list.push(std::move(item));
}

}  // namespace

std::string_view group_of(std::string_view api_version) {
  const Cut parts = cut(api_version, "/");
  return parts.found ? parts.before : std::string_view();
}

Value make_object(std::string_view api_version, std::string_view kind, Value name, Value namespace_name, Value labels,
                  Value annotations) {
  return Value::map({{"apiVersion", api_version},
                     {"kind", kind},
                     {"metadata", Value::map({{"name", std::move(name)},
                                              {"namespace", unless_empty(std::move(namespace_name))},
                                              {"labels", unless_empty(std::move(labels))},
                                              {"annotations", unless_empty(std::move(annotations))}})}});
}

const Value* find_container(const Value& pod, std::string_view name) { return find_named(pod["containers"], name); }

Value* find_container(Value& pod, std::string_view name) {
  return const_cast<Value*>(find_container(std::as_const(pod), name));
}

const Value* find_init_container(const Value& pod, std::string_view name) {
  return find_named(pod["initContainers"], name);
}

Value* find_init_container(Value& pod, std::string_view name) {
  return const_cast<Value*>(find_init_container(std::as_const(pod), name));
}

const Value* find_env(const Value& container, std::string_view name) { return find_named(container["env"], name); }

Value env_var(std::string_view name, Value value) {
  return Value::map({{"name", name}, {"value", unless_empty(std::move(value))}});
}

void append_env(Value& container, Value variable) { container.edit("env").push(std::move(variable)); }

void add_env_if_absent(Value& container, Value variable) {
  add_named_if_absent(container.edit("env"), std::move(variable));
}

void add_volume_if_absent(Value& pod, Value volume) { add_named_if_absent(pod.edit("volumes"), std::move(volume)); }

void add_mount_if_absent(Value& container, Value mount) {
  add_named_if_absent(container.edit("volumeMounts"), std::move(mount));
}

}  // namespace llmrender::k8s
