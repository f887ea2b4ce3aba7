#include "llmisvc/admission/versions.hpp"

#include <string>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "go/json.hpp"
#include "k8s/nested.hpp"

namespace llmrender::llmisvc {
namespace {

constexpr Rule conversion{"conversion", "KServe converts v1alpha1 to v1alpha2"};

// Turns `value` into `{key: value}`.
void nest(Value& value, std::string_view key) {
  Value outer = Value::map();
  outer.origin() = value.origin();
  outer.add(std::string(key), std::move(value));
  value = std::move(outer);
}

void convert_picker(Value& picker) {
  if (Value* port = k8s::rename_member(picker, "portNumber", "port"); port && *port) nest(*port, "number");
  const Value& number = picker["port"]["number"];
  if (is_one_of(picker["kind"].text(), {"", "Service"}) && (!number || number == Value(0))) {
    picker.set("port", stamped(derived(picker, Value::map({{"number", default_picker_port}})), conversion));
  }
}

void convert_pool(Value& pool) {
  if (Value* selector = pool.find("selector"); selector && *selector) nest(*selector, "matchLabels");
  if (Value* port = k8s::rename_member(pool, "targetPortNumber", "targetPorts"); port && *port) {
    nest(*port, "number");
    const Origin origin = port->origin();
    *port = Value::list(std::move(*port));
    port->origin() = origin;
  }
  if (Value* picker = k8s::rename_member(pool, "extensionRef", "endpointPickerRef"); picker && picker->is_map()) {
    convert_picker(*picker);
  }
}

// Removes the criticality of a model's adapters, and returns it by index.
Value take_adapter_criticalities(Value& model) {
  Value by_index;
  Value* adapters = k8s::find_at(model, {"lora", "adapters"});
  if (!adapters) return by_index;
  std::size_t index = 0;
  for (Value& adapter : adapters->items()) {
    if (Value criticality = adapter.take("criticality"); !criticality.empty()) {
      by_index.add(std::to_string(index), std::move(criticality));
    }
    take_adapter_criticalities(adapter);  // An adapter's own adapters have no effect.
    ++index;
  }
  return by_index;
}

void move_criticality(Value& object, Value& model) {
  if (Value criticality = model.take("criticality"); !criticality.empty()) {
    object.edit("metadata").edit("annotations").set(model_criticality_annotation, std::move(criticality));
  }
  if (Value by_index = take_adapter_criticalities(model)) {
    sort_members(by_index);
    object.edit("metadata")
        .edit("annotations")
        .set(lora_criticalities_annotation, stamped(derived(by_index, go::to_json(by_index)), conversion));
  }
}

}  // namespace

void to_v1alpha2(Value& object) {
  respell(object.edit("apiVersion"), v1alpha2);
  if (Value* model = k8s::find_at(object, {"spec", "model"})) move_criticality(object, *model);
  if (Value* pool = find_pool_spec(object)) convert_pool(*pool);
}

Value* find_pool_spec(Value& object) {
  Value* pool = k8s::find_at(object, {"spec", "router", "scheduler", "pool", "spec"});
  return pool && pool->is_map() ? pool : nullptr;
}

}  // namespace llmrender::llmisvc
