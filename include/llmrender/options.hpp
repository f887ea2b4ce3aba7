#pragma once

#include <cstdint>
#include <string>

namespace llmrender {

/// The InferencePool API that the cluster's gateways accept.
enum class PoolApi : std::uint8_t { v1, v1alpha2 };

/// What a rendering depends on besides the manifests.
struct Options {
  /// For inputs without a namespace. If empty, `default` is taken and a note says so.
  std::string default_namespace;
  PoolApi pool_api = PoolApi::v1;
  /// Bake in what KServe's pod webhook adds to an InferenceService's pods.
  bool pod_injection = true;
  /// Drop unknown fields with a warning, instead of refusing them.
  bool allow_unknown_fields = false;

  /// The controller's own settings.
  std::string system_namespace = "kserve";
  std::string preset_prefix = "kserve-";
  std::string cluster_domain = "cluster.local";
  std::string knative_namespace = "knative-serving";

  friend bool operator==(const Options&, const Options&) = default;
};

}  // namespace llmrender
