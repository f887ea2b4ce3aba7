#include "isvc/pods/storage_spec.hpp"

#include <string>
#include <utility>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "go/json.hpp"
#include "isvc/annotations.hpp"
#include "k8s/pod.hpp"
#include "k8s/wording.hpp"
#include "kserve/secret.hpp"
#include "kserve/settings.hpp"
#include "yaml/json.hpp"

namespace llmrender::isvc {
namespace {

constexpr Rule storage_spec_rule{"storage-spec", "The model's `storage` refers to an entry of the storage Secret"};

struct Location {
  Value type;
  Value bucket;
};

void add_variable(Value& initializer, Value variable) {
  k8s::append_env(initializer, stamped(std::move(variable), storage_spec_rule));
}

void read_entry(kserve::Context& context, const kserve::Secret& secret, const Value& key, const Place& place,
                Location& location, Value& initializer) {
  const std::string subject = cat("entry ", k8s::quoted(key.text()), " of Secret `", secret.name().text(), "`");
  const Value entry = parse_text_map(secret.read(key.text()));
  if (!entry) {
    throw refusal("invalid-value", place, cat(subject, " is not a JSON object whose values are all texts"))
        .related(secret.name(), "that Secret")
        .hint("put numbers and booleans in quotes");
  }
  location.type = entry["type"];
  if (location.type && !is_one_of(location.type.text(), {"s3", "hdfs", "webhdfs"})) {
    throw refusal("invalid-value", place, cat(subject, " has a `type` that KServe does not know"))
        .related(secret.name(), "that Secret")
        .hint("use `s3`, `hdfs` or `webhdfs`");
  }
  if (location.bucket.empty()) location.bucket = entry["bucket"];
  if (const Value& config_map = entry["cabundle_configmap"]) {
    kserve::warn_of_copy(context, secret, "cabundle_configmap");
    add_variable(initializer, k8s::env_var("AWS_CA_BUNDLE_CONFIGMAP", config_map));
  }
}

void complete_uris(Value& args, const Location& location, const Place& place) {
  const bool has_bucket = location.type.text() == "s3";
  if (has_bucket && location.bucket.empty()) {
    throw refusal("missing-field", place, "the model's `storage` is in S3, but has no `bucket`")
        .hint("add one to `parameters`; the Secret's is read only if `parameters` has no `type`");
  }
  for (std::size_t index = 0; index < args.size(); index += 2) {
    Value& uri = args.items()[index];
    Value whole = derived(uri, cat(location.type.text(), "://", has_bucket ? cat(location.bucket.text(), "/") : "",
                                   without_prefix(uri.text(), internal::unknown_scheme)));
    if (has_bucket && location.bucket.origin().secret) mark_secret(whole);
    uri = stamped(std::move(whole), storage_spec_rule);
  }
}

}  // namespace

Value parse_text_map(const Value& holder) {
  std::string problem;
  auto parsed = yaml::parse_embedded_json(holder.text(), holder.origin(), problem);
  if (!parsed || (*parsed && !parsed->is_map())) return {};
  for (Member& member : parsed->members()) {
    if (!member.value) respell(member.value, "");
    if (!member.value.is_string()) return {};
  }
  return *parsed ? std::move(*parsed) : Value::map();
}

void apply_storage_spec(kserve::Context& context, std::string_view namespace_name, const Value& annotations,
                        const StorageSpec& storage, Value& initializer) {
  const kserve::CredentialSettings& settings = kserve::credential_settings(context);
  const Value& own_name = annotations[settings.secret_name_annotation.text()];
  const Value name = own_name ? own_name : derived(storage.key, settings.storage_secret_name.text());
  Location location{storage.parameters["type"], storage.parameters["bucket"]};

  if (!storage.key.empty() || context.cluster.find(kserve::kinds::secret, namespace_name, name.text())) {
    const kserve::Secret secret = kserve::require_secret(context, namespace_name, name);
    Value key = storage.key;
    if (key.empty()) key = location.type.empty() ? "default" : cat("default_", location.type.text());

    if (secret.has(key.text())) {
      // With a `type` among the parameters, KServe does not look inside the entry.
      if (location.type.empty()) read_entry(context, secret, key, storage.place, location, initializer);
      add_variable(initializer, secret.reference("STORAGE_CONFIG", std::move(key)));
    } else if (!storage.key.empty()) {
      throw refusal("not-found", key, cat("Secret `", name.text(), "` has no entry ", k8s::quoted(key.text())))
          .related(secret.name(), "that Secret");
    }
    if (location.bucket.origin().secret && location.type.text() == "s3" &&
        initializer["args"].at(0).text().starts_with(internal::unknown_scheme)) {
      kserve::warn_of_copy(context, secret, "bucket");
    }
  }
  if (location.type.empty()) {
    throw refusal("missing-field", storage.place, "the model's `storage` has no `type`")
        .hint(cat("give one in `parameters`, or in the entry of Secret `", name.text(), "` that `key` names"));
  }
  if (Value& args = initializer.edit("args"); args.at(0).text().starts_with(internal::unknown_scheme)) {
    complete_uris(args, location, storage.place);
  }
  if (const Value& parameters = storage.parameters; !parameters.empty()) {
    add_variable(initializer, k8s::env_var("STORAGE_OVERRIDE_CONFIG", derived(parameters, go::to_json(parameters))));
  }
}

}  // namespace llmrender::isvc
