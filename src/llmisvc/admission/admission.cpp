#include "llmisvc/admission/admission.hpp"

#include "core/origins.hpp"
#include "k8s/checks/routing.hpp"
#include "k8s/pod.hpp"
#include "kserve/model_cache.hpp"
#include "kserve/placement.hpp"
#include "llmisvc/admission/validators.hpp"
#include "llmisvc/admission/versions.hpp"
#include "llmisvc/service.hpp"

namespace llmrender::llmisvc {
namespace {

constexpr Rule defaulting{"webhook-default", "KServe's webhook fills this in on admission"};

bool is_v1alpha1(const Value& document) { return document["apiVersion"].text() == v1alpha1; }

// The v1alpha1 webhook converts up and down again, which writes the picker's required `failureMode` in time for the
// schema. Configs have no such webhook.
k8s::Decoded decode_service(kserve::Context& context, const Value& document) {
  const auto decode = [&](const Value& service) {
    return k8s::decode_object(service, context.findings, context.options.allow_unknown_fields);
  };
  const Value& pool = document["spec"]["router"]["scheduler"]["pool"]["spec"];
  const Value& picker = pool["extensionRef"];
  if (!is_v1alpha1(document) || !pool.is_map() || (picker && !picker.is_map()) || picker["failureMode"]) {
    return decode(document);
  }
  Value completed = document;
  Value mode = stamped(derived(picker ? picker : pool, "FailClose"), defaulting);
  find_pool_spec(completed)->edit("extensionRef").set("failureMode", std::move(mode));
  return decode(completed);
}

void check_crd_rules(const k8s::Decoded& decoded, const k8s::RouteChecks& route_checks, Findings& findings) {
  const Value& router = decoded.value["spec"]["router"];
  if (decoded.intact("spec.router.route.http.spec")) {
    k8s::check_route_spec(router["route"]["http"]["spec"], route_checks, findings);
  }
  if (!is_v1alpha1(decoded.value) && decoded.intact("spec.router.scheduler.pool.spec")) {
    k8s::check_pool_spec(router["scheduler"]["pool"]["spec"], findings);
  }
}

// Objects are stored as v1alpha2, whose defaults are filled in on reading. Its schema is not checked then.
void store(Value& object, std::string_view namespace_name) {
  kserve::place_in_namespace(object, namespace_name);
  if (!is_v1alpha1(object)) return;
  to_v1alpha2(object);
  if (Value* pool = find_pool_spec(object)) {
    Findings unchecked;
    *pool = k8s::decode_part(*pool, k8s::type_named("pool.InferencePoolSpec"), {}, unchecked).value;
  }
}

void apply_defaults(kserve::Context& context, Value& service) {
  Value& metadata = service.edit("metadata");
  Value& model = service.edit("spec").edit("model");
  if (model["name"].empty()) model.set("name", stamped(derived(metadata["name"], metadata["name"].text()), defaulting));

  if (const Value& group = service["spec"]["router"]["route"]["group"]) {
    metadata.edit("labels").set(routing_group_label, stamped(derived(group, group.text()), defaulting));
  } else if (Value* labels = metadata.find("labels")) {
    labels->take(routing_group_label);
  }
  kserve::label_cached_model(context, metadata, model["uri"]);
}

void validate_spec(const Validation& validation, RepeatedParents repeated) {
  validate_adapters(validation);
  validate_confidential(validation);
  validate_scaling(validation);
  validate_actuators(validation);
  validate_parallelism(validation);
  validate_kv_cache(validation);
  validate_route(validation);
  validate_parents(validation, repeated);
  validate_traffic_split(validation);
  validate_scheduler_replicas(validation);
  validate_scheduler_config(validation);
}

}  // namespace

Value admit_service(kserve::Context& context, const Value& document) {
  k8s::Decoded decoded = decode_service(context, document);
  check_crd_rules(decoded, {}, context.findings);
  store(decoded.value, context.cluster.default_namespace());
  attempt(context.findings, [&] { apply_defaults(context, decoded.value); });

  // The v1alpha1 validator checks less, but the controller's first update of the service meets the v1alpha2 one.
  const Validation validation{decoded.value, context.findings, &decoded};
  validate_device_annotations(validation);
  validate_spec(validation, is_v1alpha1(document) ? RepeatedParents::refused : RepeatedParents::warned);
  return std::move(decoded.value);
}

Value admit_config(kserve::Context& context, const Value& document, std::string_view namespace_name) {
  k8s::Decoded decoded = k8s::decode_object(document, context.findings, context.options.allow_unknown_fields);
  check_crd_rules(decoded, {.templated_paths = !is_v1alpha1(document)}, context.findings);
  store(decoded.value, namespace_name);

  const Validation validation{decoded.value, context.findings, &decoded};
  validate_scaling(validation);
  validate_scheduler_replicas(validation);
  if (const Value& references = validation.spec()["baseRefs"]) {
    context.findings.error("invalid-value", references, "a config cannot have `baseRefs`")
        .hint("list every config in the service's own `baseRefs`");
  }
  return std::move(decoded.value);
}

void validate_merged(kserve::Context& context, const Value& service) {
  validate_spec({service, context.findings}, RepeatedParents::allowed);
}

}  // namespace llmrender::llmisvc
