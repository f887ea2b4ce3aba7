#include <fmt/core.h>

#include <set>

#include "core/text.hpp"
#include "k8s/checks/pods.hpp"
#include "k8s/metadata.hpp"
#include "k8s/quantity.hpp"
#include "k8s/wording.hpp"

namespace llmrender::k8s {
namespace {

constexpr std::string_view huge_pages = "hugepages-";

// A device, such as `nvidia.com/gpu`.
bool is_extended(std::string_view name) { return contains(name, "/") && !contains(name, "kubernetes.io/"); }

bool is_valid_name(std::string_view name, bool for_pod) {
  if (name == "cpu" || name == "memory") return true;
  if (!conforms(name, Syntax::label_key)) return false;
  if (name.starts_with(huge_pages)) return true;
  return !for_pod && (name == "ephemeral-storage" || (contains(name, "/") && !name.starts_with("requests.")));
}

void check_amount(Inspector& inspector, const Member& entry, bool for_pod) {
  const auto& [name, value] = entry;
  const Quantity amount = quantity_of(value);
  if (!is_valid_name(name, for_pod)) {
    inspector
        .error("invalid-name", key_place(value),
               cat(quoted(name), " is not a resource that a ", for_pod ? "pod" : "container", " can ask for"))
        .hint(for_pod ? "ask for it in a container"
                      : "use `cpu`, `memory`, `ephemeral-storage`, or a device's full name, such as `nvidia.com/gpu`");
  } else if (amount.is_negative()) {
    inspector.error("invalid-value", value, cat("the amount of ", quoted(name), " is negative"));
  } else if (is_extended(name) && amount.milli_value() % 1000 != 0) {
    inspector
        .error("invalid-value", value,
               cat("the amount of ", quoted(name), " must be a whole number, not ", shown(value)))
        .hint("devices are shared by their plugin's own settings, such as time slicing");
  } else if (name.starts_with(huge_pages)) {
    const std::int64_t page = Quantity::parse(without_prefix(name, huge_pages)).value_or(Quantity()).value();
    if (page <= 0 || amount.value() % page != 0) {
      inspector.error("invalid-value", value, cat(shown(value), " is not a whole number of ", quoted(name)));
    }
  }
}

void check_request(Inspector& inspector, const Member& entry, const Value* limit) {
  const auto& [name, request] = entry;
  const bool exact = is_extended(name) || name.starts_with(huge_pages);
  if (!limit) {
    if (!exact) return;
    inspector.error("missing-field", request, cat(quoted(name), " is requested without a limit"))
        .hint("set it under `limits`; the request then follows");
    return;
  }
  if (request == *limit) return;
  const auto order = quantity_of(request) <=> quantity_of(*limit);
  if (order == 0 || (order < 0 && !exact)) return;
  inspector
      .conflict(*limit, request,
                fmt::format("the request for {} is {}, and must be {} its limit of {}", quoted(name), shown(request),
                            exact ? "equal to" : "at most", shown(*limit)))
      .hint("set both `requests` and `limits`: the one that is left out may come from a preset or a default");
}

void check_claim_uses(const PodCheck& check, const Value& claims) {
  if (claims.empty()) return;
  const Value& declared = check.pod["resourceClaims"];
  std::set<std::string_view> names;
  for (const Value& claim : declared.items()) names.insert(claim["name"].text());
  check.repeated.unique(claims, "claims", "name");
  check.invalid.unique(claims, "claims", "name", "request");
  for (const Value& claim : claims.items()) {
    check.invalid.syntax(claim, "request", Syntax::dns_label, "request name");
    if (!check.invalid.require(claim, "name", "a claim") || names.contains(claim["name"].text())) continue;
    check.invalid
        .error("not-found", claim["name"], cat("the pod has no claim ", shown(claim["name"]), " in `resourceClaims`"))
        .related(declared ? declared : check.pod, declared ? "the pod's claims" : "this pod declares none")
        .hint("declare it there, with the name of a ResourceClaim or of a template");
  }
}

// What a pod asks for as a whole must cover its containers.
void check_pod_budget(Inspector& inspector, const Value& pod, std::string_view name) {
  const Value& pod_request = pod["resources"]["requests"][name];
  const Value& pod_limit = pod["resources"]["limits"][name];
  Quantity total;
  for (const Value& container : pod["containers"].items()) {
    total += quantity_of(container["resources"]["requests"][name]);
    const Value& limit = container["resources"]["limits"][name];
    if (pod_limit && quantity_of(limit) > quantity_of(pod_limit)) {
      inspector.conflict(pod_limit, limit, cat("a container's limit for ", quoted(name), " is above the pod's"));
    }
  }
  if (pod_request && total > quantity_of(pod_request)) {
    inspector.error("invalid-value", pod_request,
                    cat("the pod requests less ", quoted(name), " than its containers' ", quoted(total.canonical())));
  }
}

}  // namespace

void check_resources(const PodCheck& check, const Value& resources) {
  if (!resources) return;
  const bool for_pod = &resources == &check.pod["resources"];
  const Value& limits = resources["limits"];
  const Value& requests = resources["requests"];
  const Value* pages = nullptr;
  for (const Value* amounts : {&limits, &requests}) {
    for (const Member& entry : amounts->members()) {
      check_amount(check.invalid, entry, for_pod);
      if (entry.key.starts_with(huge_pages)) pages = &entry.value;
    }
  }
  std::map<std::string_view, const Value*> limit_of;
  for (const Member& entry : limits.members()) limit_of.emplace(entry.key, &entry.value);
  for (const Member& entry : requests.members()) check_request(check.invalid, entry, limit_of[entry.key]);
  if (pages && !limits["cpu"] && !limits["memory"] && !requests["cpu"] && !requests["memory"]) {
    check.invalid.error("missing-field", *pages, "huge pages need `cpu` or `memory` beside them");
  }
  check_claim_uses(check, resources["claims"]);
  if (!for_pod) return;
  for (const std::string_view name : {"cpu", "memory"}) check_pod_budget(check.invalid, check.pod, name);
}

}  // namespace llmrender::k8s
