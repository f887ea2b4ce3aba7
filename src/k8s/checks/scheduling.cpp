#include "core/text.hpp"
#include "k8s/checks/pods.hpp"
#include "k8s/metadata.hpp"
#include "k8s/wording.hpp"

namespace llmrender::k8s {
namespace {

// `bad_values` takes the values that are no label values, which not every selector minds.
void check_expression(Inspector& inspector, const Value& expression, Words operators, Inspector* bad_values) {
  inspector.require(expression, "key", "an expression", Syntax::label_key, "label key");
  inspector.require_choice(expression, "operator", "an expression", operators);
  const Value& operation = expression["operator"];
  const Value& values = expression["values"];
  if (!is_one_of(operation.text(), operators)) return;
  if (is_one_of(operation.text(), {"In", "NotIn"}) && values.empty()) {
    inspector.error("missing-field", operation, cat("the operator ", shown(operation), " needs `values`"));
  } else if (is_one_of(operation.text(), {"Exists", "DoesNotExist"}) && !values.empty()) {
    inspector.error("conflicting-fields", values, cat("the operator ", shown(operation), " takes no `values`"));
  } else if (is_one_of(operation.text(), {"Gt", "Lt"}) && values.size() != 1) {
    inspector.error("invalid-value", operation, cat("the operator ", shown(operation), " takes exactly one value"));
  }
  for (const Value& value : values.items()) {
    if (bad_values) check_syntax(value, Syntax::label_value, "label value", *bad_values);
  }
}

void check_node_term(Inspector& inspector, const Value& term, bool required) {
  for (const Value& expression : term["matchExpressions"].items()) {
    check_expression(inspector, expression, {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"},
                     required ? &inspector : nullptr);
  }
  for (const Value& expression : term["matchFields"].items()) {
    inspector.require_choice(expression, "key", "a field expression", {"metadata.name"});
    inspector.require_choice(expression, "operator", "a field expression", {"In", "NotIn"});
    if (expression["values"].size() != 1)
      inspector.error("invalid-value", expression, "a field expression takes exactly one value");
  }
}

void check_pod_term(Inspector& inspector, const Value& term) {
  inspector.require(term, "topologyKey", "an affinity term", Syntax::label_key, "topology key");
  check_label_selector(inspector, term["labelSelector"]);
  check_label_selector(inspector, term["namespaceSelector"]);
  for (const Value& name : term["namespaces"].items()) check_syntax(name, Syntax::dns_label, "namespace", inspector);
  for (const std::string_view keys : {"matchLabelKeys", "mismatchLabelKeys"}) {
    if (term[keys].empty() || term["labelSelector"]) continue;
    inspector.error("missing-field", term[keys], cat("`", keys, "` needs a `labelSelector` beside it"));
  }
}

void check_affinity(Inspector& inspector, const Value& affinity) {
  constexpr std::string_view required = "requiredDuringSchedulingIgnoredDuringExecution";
  constexpr std::string_view preferred = "preferredDuringSchedulingIgnoredDuringExecution";
  const Value& nodes = affinity["nodeAffinity"];
  inspector.require(nodes[required], "nodeSelectorTerms", "the node affinity");
  for (const Value& term : nodes[required]["nodeSelectorTerms"].items()) check_node_term(inspector, term, true);
  for (const Value& term : nodes[preferred].items()) {
    inspector.range(term, "weight", 1, 100);
    check_node_term(inspector, term["preference"], false);
  }
  for (const std::string_view kind : {"podAffinity", "podAntiAffinity"}) {
    for (const Value& term : affinity[kind][required].items()) check_pod_term(inspector, term);
    for (const Value& term : affinity[kind][preferred].items()) {
      inspector.range(term, "weight", 1, 100);
      check_pod_term(inspector, term["podAffinityTerm"]);
    }
  }
}

void check_toleration(Inspector& inspector, const Value& toleration) {
  inspector.syntax(toleration, "key", Syntax::label_key, "taint key");
  inspector.choice(toleration, "operator", {"Equal", "Exists"});
  inspector.choice(toleration, "effect", {"NoSchedule", "PreferNoSchedule", "NoExecute"});
  const std::string_view operation = toleration["operator"].text("Equal");
  if (operation == "Exists" && !toleration["value"].empty()) {
    inspector.error("conflicting-fields", toleration["value"], "a toleration with `operator: Exists` takes no `value`")
        .hint("remove `value`, or use `operator: Equal`");
  } else if (operation == "Equal") {
    inspector.syntax(toleration, "value", Syntax::label_value, "taint value");
    if (toleration["key"].empty())
      inspector.error("missing-field", toleration, "a toleration needs a `key`, or `operator: Exists`");
  }
  if (toleration["tolerationSeconds"] && toleration["effect"].text() != "NoExecute") {
    inspector.error("conflicting-fields", toleration["tolerationSeconds"],
                    "`tolerationSeconds` goes with `effect: NoExecute`");
  }
}

void check_spread(Inspector& inspector, const Value& constraint) {
  constexpr std::string_view owner = "a spread constraint";
  inspector.range(constraint, "maxSkew", 1);
  inspector.range(constraint, "minDomains", 1);
  inspector.require(constraint, "topologyKey", owner);
  inspector.require_choice(constraint, "whenUnsatisfiable", owner, {"DoNotSchedule", "ScheduleAnyway"});
  inspector.choice(constraint, "nodeAffinityPolicy", {"Honor", "Ignore"});
  inspector.choice(constraint, "nodeTaintsPolicy", {"Honor", "Ignore"});
  check_label_selector(inspector, constraint["labelSelector"]);
  if (constraint["minDomains"] && constraint["whenUnsatisfiable"].text() == "ScheduleAnyway") {
    inspector.error("conflicting-fields", constraint["minDomains"],
                    "`minDomains` goes with `whenUnsatisfiable: DoNotSchedule`");
  }
  if (!constraint["matchLabelKeys"].empty() && !constraint["labelSelector"]) {
    inspector.error("missing-field", constraint["matchLabelKeys"],
                    "`matchLabelKeys` needs a `labelSelector` beside it");
  }
}

}  // namespace

void check_label_selector(Inspector& inspector, const Value& selector) {
  check_labels(selector["matchLabels"], inspector);
  for (const Value& expression : selector["matchExpressions"].items()) {
    check_expression(inspector, expression, {"In", "NotIn", "Exists", "DoesNotExist"}, &inspector);
  }
}

void check_scheduling(const PodCheck& check) {
  const Value& pod = check.pod;
  check_labels(pod["nodeSelector"], check.invalid);
  check_affinity(check.invalid, pod["affinity"]);
  for (const Value& toleration : pod["tolerations"].items()) check_toleration(check.invalid, toleration);
  const Value& constraints = pod["topologySpreadConstraints"];
  check.clashing.unique(constraints, "topologySpreadConstraints", "topologyKey", "whenUnsatisfiable");
  for (const Value& constraint : constraints.items()) check_spread(check.invalid, constraint);
}

}  // namespace llmrender::k8s
