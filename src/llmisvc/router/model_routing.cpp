#include "llmisvc/router/model_routing.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "k8s/pod.hpp"
#include "kserve/settings.hpp"
#include "llmisvc/router/gateways.hpp"

namespace llmrender::llmisvc {
namespace {

constexpr Rule adapter_match_rule{"adapter-route-match",
                                  "Each match on the model header is repeated for every LoRA adapter"};
constexpr std::size_t most_matches_in_rule = 64;

bool routes_by_model(const kserve::Context& context, const Service& service, std::string_view mode) {
  if (service.spec()["annotations"][model_routing_annotation].text() != "true" ||
      equals_ignoring_case(mode, "disabled"))
    return false;
  const auto references = service.router()["gateway"]["refs"].items();
  return equals_ignoring_case(mode, "forced") ||
         std::none_of(references.begin(), references.end(), [&](const Value& reference) {
           const Value* gateway = find_gateway(context, service, reference);
           return gateway && k8s::annotations_of(*gateway)[model_routing_annotation].text() == "false";
         });
}

void check_match_count(const Service& service, std::size_t own, std::size_t by_model) {
  const std::size_t total = own + by_model * service.adapters.size();
  if (by_model == 0 || own > most_matches_in_rule || total <= most_matches_in_rule) return;
  throw refusal(
      "too-many-adapters", service.spec()["model"]["lora"]["adapters"],
      fmt::format(
          "{} adapters with model-based routing make {} matches in one rule of the HTTPRoute, and the limit is {}",
          service.adapters.size(), total, most_matches_in_rule))
      .hint(fmt::format("keep to {} adapters, or set `{}: \"false\"` under `spec.annotations`",
                        (most_matches_in_rule - own) / by_model, model_routing_annotation));
}

void add_adapter_matches(const Service& service, std::string_view header, Value& rule) {
  std::vector<const Value*> by_model;
  for (const Value& match : rule["matches"].items()) {
    if (matches_on_model(match, header)) by_model.push_back(&match);
  }
  check_match_count(service, rule["matches"].size(), by_model.size());
  for (const Value* match : by_model) {
    for (const Adapter& adapter : service.adapters) {
      Value& repeated = rule.edit("matches").push(*match);
      for (Value& condition : items_under(repeated, "headers")) {
        if (condition["name"].text() != header) continue;
        condition.edit("value") =
            stamped(derived(adapter.name, service.published_name(adapter.name.text())), adapter_match_rule);
      }
    }
  }
}

// A rule that is left without matches goes too, as does one that never had any.
void remove_model_matches(std::string_view header, Value& spec) {
  for (Value& rule : items_under(spec, "rules")) {
    if (Value* matches = rule.find("matches"))
      erase_items_if(*matches, [&](const Value& match) { return matches_on_model(match, header); });
  }
  Value& rules = spec.edit("rules");
  erase_items_if(rules, [](const Value& rule) { return rule["matches"].empty(); });
  if (rules.empty()) spec.take("rules");
}

}  // namespace

bool matches_on_model(const Value& match, std::string_view header) {
  return !header.empty() && find_named(match["headers"], header);
}

Value route_spec_by_model(kserve::Context& context, const Service& service) {
  const kserve::IngressSettings& ingress = kserve::ingress_settings(context);
  const std::string_view header = ingress.model_routing_header.text();
  Value spec = service.router()["route"]["http"]["spec"];
  if (header.empty()) return spec;
  if (!routes_by_model(context, service, ingress.model_routing_mode.text())) {
    remove_model_matches(header, spec);
  } else if (!service.adapters.empty()) {
    for (Value& rule : items_under(spec, "rules")) add_adapter_matches(service, header, rule);
  }
  return spec;
}

}  // namespace llmrender::llmisvc
