#pragma once

#include <map>
#include <string>
#include <vector>

#include "llmrender/options.hpp"
#include "llmrender/value.hpp"

namespace llmrender::test {

using Words = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

inline constexpr std::string_view tls_settings = R"(
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data:
  ingress: '{"enableLLMInferenceServiceTLS": true, "ingressGateway": "a/b", "kserveIngressGateway": "kserve/gateway"}'
)";

// The LLMInferenceService `ml/llm` with a model on a volume and these further lines of `spec`.
Value llm_service(std::string_view spec);
// The children of a service on the built-ins, beside any further inputs. It must render.
std::vector<Value> children(const Value& service, std::string_view inputs = {}, const Options& options = {});

// The pod of a Deployment, or with `/leader` or `/worker` after the name, of a LeaderWorkerSet.
Value pod(const std::vector<Value>& objects, std::string_view name);
Value named(const Value& list, std::string_view name);
Words words(const Value& list);

// A folder that goes away with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& path() const { return path_; }
  void write(const std::string& file, std::string_view text) const;

 private:
  std::string path_;
};

struct Start {
  int status = 0;
  Words engine;  // What the stand-in engine reported.
  std::string log;
};

// Runs a container's command as the kubelet would, with the stand-ins of bin/ first on the PATH.
Start start(const Value& container, Variables variables = {});

}  // namespace llmrender::test
