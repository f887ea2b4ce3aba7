#include "llmisvc/tracing.hpp"

#include <algorithm>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "k8s/pod.hpp"

namespace llmrender::llmisvc {
namespace {

constexpr Rule tracing_rule{"tracing", "`spec.tracing` turns on OpenTelemetry in the main container"};

bool has_flag(const Value& container, std::string_view flag) {
  const auto args = container["args"].items();
  return std::any_of(args.begin(), args.end(), [&](const Value& arg) { return cut(arg.text(), "=").before == flag; });
}

void add_flag_if_absent(Value& container, std::string_view flag, Value value) {
  if (has_flag(container, flag)) return;
  container.edit("args").push(flag);
  container.edit("args").push(std::move(value));
}

Value pod_field_variable(std::string_view name, std::string_view path) {
  Value field = Value::map({{"apiVersion", "v1"}, {"fieldPath", path}});
  return Value::map({{"name", name}, {"valueFrom", Value::map({{"fieldRef", std::move(field)}})}});
}

void add_variables(const Service& service, std::string traced_as, Value& container) {
  const Value& tracing = service.spec()["tracing"];
  const auto add = [&](Value variable) { k8s::add_env_if_absent(container, std::move(variable)); };
  add(k8s::env_var("OTEL_SERVICE_NAME", std::move(traced_as)));
  add(k8s::env_var("OTEL_EXPORTER_OTLP_ENDPOINT", tracing["exporterEndpoint"]));
  add(k8s::env_var("OTEL_TRACES_EXPORTER", tracing["exporter"]));
  add(k8s::env_var("OTEL_TRACES_SAMPLER", tracing["sampler"]));
  add(k8s::env_var("OTEL_TRACES_SAMPLER_ARG", tracing["samplerArg"]));
  add(pod_field_variable("OTEL_RESOURCE_ATTRIBUTES_NODE_NAME", "spec.nodeName"));
  add(pod_field_variable("OTEL_RESOURCE_ATTRIBUTES_POD_NAME", "metadata.name"));
  add(k8s::env_var("OTEL_RESOURCE_ATTRIBUTES", cat("k8s.namespace.name=", service.namespace_name().text(),
                                                   ",k8s.node.name=$(OTEL_RESOURCE_ATTRIBUTES_NODE_NAME)"
                                                   ",k8s.pod.name=$(OTEL_RESOURCE_ATTRIBUTES_POD_NAME),llmisvc.name=",
                                                   service.name().text())));
  stamp(container, tracing_rule);
}

}  // namespace

void trace_engine(const Service& service, std::string_view role, Value& pod) {
  const Value& endpoint = service.spec()["tracing"]["exporterEndpoint"];
  Value* container = k8s::find_container(pod, main_container);
  if (endpoint.empty() || !container) return;
  add_flag_if_absent(*container, "--otlp-traces-endpoint", endpoint);
  add_flag_if_absent(*container, "--collect-detailed-traces", "all");
  add_variables(service, cat("inference-server-", role), *container);
}

void trace_scheduler(const Service& service, Value& pod) {
  Value* container = k8s::find_container(pod, main_container);
  if (!service.spec()["tracing"] || !container) return;
  if (!has_flag(*container, "--tracing") && !has_flag(*container, "-tracing"))
    container->edit("args").push("--tracing=true");
  add_variables(service, "inference-scheduler", *container);
}

}  // namespace llmrender::llmisvc
