#include <string>
#include <utility>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "isvc/routing.hpp"
#include "k8s/names.hpp"
#include "k8s/pod.hpp"
#include "k8s/wording.hpp"
#include "kserve/hosts.hpp"

namespace llmrender::isvc {
namespace {

constexpr Rule component_rule{"component-route", "With the Gateway API, each component has a host of its own"};
constexpr Rule service_rule{"service-route", "With the Gateway API, the service's own host leads to its components"};

constexpr std::string_view explain_path = R"(/v1/models/[\w-]+:explain)";

Value regex_match(Value path) {
  return Value::map({{"path", Value::map({{"type", "RegularExpression"}, {"value", std::move(path)}})}});
}

Value grpc_match() {
  Value match = regex_match(R"(^/inference\.GRPCInferenceService/.*$)");
  match.set("headers",
            Value::list(Value::map(
                {{"type", "RegularExpression"}, {"name", "content-type"}, {"value", "^application/grpc.*"}})));
  return match;
}

class Routes {
 public:
  Routes(kserve::Context& context, const Value& service)
      : context_(context), service_(service), settings_(kserve::ingress_settings(context)) {}

  void emit_for_component(const Endpoint& endpoint) {
    Value rules;
    add_catch_all(rules, endpoint);
    emit(endpoint.name, Value::list(host_for(context_, service_, endpoint.name)), std::move(rules), component_rule);
  }

  void emit_for_service(const Endpoints& endpoints) {
    const Value& metadata = service_["metadata"];
    const std::optional<Endpoint>& explainer = endpoints.explainer;
    Value hosts = own_hosts();
    Value rules;
    if (explainer) rules.push(rule(regex_match(cat("^", explain_path, "$")), *explainer));
    add_catch_all(rules, endpoints.entry());

    if (const Value path = kserve::public_path(context_, metadata["name"], metadata["namespace"])) {
      const std::string_view prefix = without_suffix(path.text(), "/");
      hosts.push(settings_.domain);
      if (explainer) rules.push(rule(regex_match(derived(path, cat(prefix, "(", explain_path, ")$"))), *explainer));
      rules.push(rule(regex_match(derived(path, cat(prefix, "/"))), endpoints.entry()));
    }
    emit(metadata["name"], std::move(hosts), std::move(rules), service_rule);
  }

 private:
  Value rule(Value match, const Endpoint& backend, Value port = 80) const {
    const Value& metadata = service_["metadata"];
    Value headers = Value::list(Value::map({{"name", "KServe-Isvc-Name"}, {"value", metadata["name"]}}),
                                Value::map({{"name", "KServe-Isvc-Namespace"}, {"value", metadata["namespace"]}}));
    Value filter = Value::map(
        {{"type", "RequestHeaderModifier"}, {"requestHeaderModifier", Value::map({{"set", std::move(headers)}})}});
    Value target = Value::map(
        {{"kind", "Service"}, {"name", backend.name}, {"namespace", metadata["namespace"]}, {"port", std::move(port)}});
    Value timeout = derived(backend.timeout, cat(std::to_string(backend.timeout.integer(60)), "s"));
    return Value::map(
        {{"matches", Value::list(std::move(match))},
         {"filters", Value::list(std::move(filter))},
         {"backendRefs", Value::list(std::move(target))},
         {"timeouts", settings_.route_timeout_disabled ? Value() : Value::map({{"request", std::move(timeout)}})}});
  }

  // gRPC gets a rule of its own only if the Service has both kinds of port.
  void add_catch_all(Value& rules, const Endpoint& backend) const {
    Value rest;
    Value grpc;
    for (const Value& port : backend.service["ports"].items()) {
      Value& first = port["appProtocol"] ? grpc : rest;
      if (!first) first = port["port"];
    }
    const bool has_both = rest && grpc;
    if (has_both) rules.push(rule(grpc_match(), backend, std::move(grpc)));
    rules.push(rule(regex_match("^/.*$"), backend, has_both ? std::move(rest) : Value(80)));
  }

  // The service's host, and the same under each additional domain.
  Value own_hosts() {
    Value hosts = Value::list(host_for(context_, service_, service_["metadata"]["name"]));
    const std::string_view host = hosts.at(0).text();
    const std::string_view prefix = without_suffix(host, settings_.domain.text());
    if (prefix == host || prefix.empty()) return hosts;

    for (const Value& domain : settings_.additional_domains.items()) {
      std::string other = cat(prefix, domain.text());
      if (!k8s::conforms(other, k8s::Syntax::dns_subdomain)) {
        context_.findings.warning("invalid-settings", domain,
                                  cat("the additional ingress domain ", k8s::quoted(domain.text()),
                                      " makes no valid host name, and is ignored"));
      } else if (!has_text(hosts, other)) {
        hosts.push(derived(domain, std::move(other)));
      }
    }
    return hosts;
  }

  void emit(const Value& name, Value hosts, Value rules, const Rule& why) {
    const Value& metadata = service_["metadata"];
    const Cut gateway = cut(settings_.gateway.text(), "/");
    Value parent = Value::map({{"group", kserve::kinds::gateway.group},
                               {"kind", kserve::kinds::gateway.name},
                               {"namespace", derived(settings_.gateway, gateway.before)},
                               {"name", derived(settings_.gateway, gateway.after)}});
    Value route =
        k8s::make_object("gateway.networking.k8s.io/v1", "HTTPRoute", name, metadata["namespace"],
                         without_keys(metadata["labels"], kserve::inference_service_settings(context_).hidden_labels),
                         passed_annotations(context_, metadata["annotations"]));
    route.set("spec", Value::map({{"parentRefs", Value::list(std::move(parent))},
                                  {"hostnames", std::move(hosts)},
                                  {"rules", std::move(rules)}}));
    context_.emit(std::move(route), why);
  }

  kserve::Context& context_;
  const Value& service_;
  const kserve::IngressSettings& settings_;
};

}  // namespace

bool emit_http_routes(kserve::Context& context, const Value& service, const Endpoints& endpoints) {
  Routes routes(context, service);
  bool all_run = true;
  const auto route_to = [&](const Endpoint& endpoint) {
    if (endpoint.running) routes.emit_for_component(endpoint);
    all_run = all_run && endpoint.running;
  };
  route_to(endpoints.predictor);
  if (endpoints.transformer) route_to(*endpoints.transformer);
  if (endpoints.explainer) route_to(*endpoints.explainer);
  if (all_run) routes.emit_for_service(endpoints);
  return all_run;
}

}  // namespace llmrender::isvc
