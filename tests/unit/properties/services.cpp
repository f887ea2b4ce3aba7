#include "services.hpp"

#include "core/values.hpp"
#include "property.hpp"
#include "support/values.hpp"

namespace llmrender::test {
namespace {

// Sets the members of one of the YAML maps.
void mix_in(Value& map, std::initializer_list<std::string_view> choices) { set_members(map, yaml(one_of(choices))); }

Value any_pod(int gpus) {
  Value pod = Value::map();
  Value& container = pod.edit("containers").push(Value::map({{"name", "main"}}));
  container.edit("resources").edit("limits").set("nvidia.com/gpu", gpus);
  mix_in(container, {"{}", "{env: [{name: LEVEL, value: debug}]}", "{args: [--max-model-len=4096]}"});
  if (flip()) {
    pod.set("volumes", yaml("[{name: scratch, emptyDir: {}}]"));
    container.set("volumeMounts", yaml("[{name: scratch, mountPath: /scratch}]"));
  }
  return pod;
}

Value any_workload() {
  Value workload = Value::map();
  mix_in(workload, {"{}", "{replicas: 2}", "{scaling: {maxReplicas: 4, wva: {hpa: {}}}}"});
  mix_in(workload, {"{}", "{annotations: {owner: support}}"});
  mix_in(workload,
         {"{}", "{}", "{kvCacheOffloading: {cpu: 4Gi, secondary: [{fileSystem: {emptyDir: {size: 10Gi}}}]}}"});
  const int tensor = between(1, 2);
  workload.set("template", any_pod(tensor));
  workload.edit("parallelism").set("tensor", tensor);
  if (flip()) {
    mix_in(workload.edit("parallelism"), {"{data: 2, dataLocal: 1}", "{pipeline: 2}"});
    workload.set("worker", any_pod(tensor));
  }
  return workload;
}

}  // namespace

Value any_service(std::string_view name) {
  Value spec = any_workload();
  Value& model = spec.edit("model");
  model.set("name", name);
  mix_in(model, {"{uri: hf://org/model}", "{uri: pvc://models/chat}", "{uri: s3://bucket/chat}",
                 "{uri: 'oci://registry.example.com/chat:1'}"});
  mix_in(model, {"{}", "{lora: {adapters: [{name: sql, uri: hf://org/sql}, {name: law, uri: pvc://adapters/law}]}}"});
  mix_in(spec, {"{}", "{router: {gateway: {}, route: {}}}", "{router: {gateway: {}, route: {}, scheduler: {}}}"});
  if (spec["router"]["scheduler"] && flip()) spec.set("prefill", any_workload());
  mix_in(spec, {"{}", "{tracing: {}}"});

  Value metadata = Value::map({{"name", name}, {"namespace", "ml"}});
  mix_in(metadata, {"{}", "{labels: {team: support}}"});
  mix_in(metadata, {"{}", "{}", "{annotations: {serving.kserve.io/exp-dra-device-class: gpu.nvidia.com}}"});
  return Value::map({{"apiVersion", "serving.kserve.io/v1alpha2"},
                     {"kind", "LLMInferenceService"},
                     {"metadata", std::move(metadata)},
                     {"spec", std::move(spec)}});
}

}  // namespace llmrender::test
