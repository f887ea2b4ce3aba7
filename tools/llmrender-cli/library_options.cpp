#include "library_options.hpp"

namespace llmrender::cli {
namespace {

TlsSecret tls_secret(std::string_view choice) {
  if (choice == "cert-manager") return TlsSecret::cert_manager;
  return choice == "placeholder" ? TlsSecret::placeholder : TlsSecret::external;
}

Scope scope(std::string_view choice) {
  if (choice == "namespaced") return Scope::namespaced;
  return choice == "cluster" ? Scope::cluster : Scope::all;
}

}  // namespace

Options library_options(const Arguments& arguments) {
  Options options;
  const auto take_text = [&](std::string_view option, std::string& field) {
    if (arguments.has(option)) field = arguments.text(option);
  };
  take_text("namespace", options.default_namespace);
  take_text("system-namespace", options.system_namespace);
  take_text("preset-prefix", options.preset_prefix);
  take_text("cluster-domain", options.cluster_domain);
  take_text("knative-namespace", options.knative_namespace);
  options.pool_api = arguments.text("pool-api") == "v1alpha2" ? PoolApi::v1alpha2 : PoolApi::v1;
  options.pod_injection = !arguments.flag("no-pod-injection");
  options.allow_unknown_fields = arguments.flag("allow-unknown-fields");
  options.customization = {
      .images = arguments.map("image"),
      .mirrors = arguments.map("mirror"),
      .labels = arguments.map("label"),
      .annotations = arguments.map("annotation"),
      .tls_secret = tls_secret(arguments.text("tls-secret")),
      .scope = scope(arguments.text("scope")),
      .server_defaults = arguments.flag("server-defaults"),
      .disable_flux_substitution = arguments.flag("no-flux-substitution"),
  };
  return options;
}

}  // namespace llmrender::cli
