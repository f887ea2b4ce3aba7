// What recordings cannot show: findings, choices, origins, and whatever depends on the controller's start-up or on
// a live Knative.
#include <algorithm>
#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "core/values.hpp"
#include "isvc/gpus.hpp"
#include "k8s/pod.hpp"
#include "support/golden.hpp"
#include "support/values.hpp"

using namespace llmrender;

namespace {

constexpr std::string_view sklearn = "model: {modelFormat: {name: sklearn}, storageUri: 'gs://b/m'}";
constexpr std::string_view custom = "{containers: [{name: c, image: c}]}";
constexpr std::string_view knative = "serving.kserve.io/deploymentMode: Knative";
constexpr std::string_view unscaled = "serving.kserve.io/autoscalerClass: none";
constexpr std::string_view big_model = "model: {modelFormat: {name: huggingface}, storageUri: 'pvc://w/m'}";

std::string service(std::string_view predictor, std::string_view annotations = {}, std::string_view more = {}) {
  return cat(
      "---\napiVersion: serving.kserve.io/v1beta1\nkind: InferenceService\nmetadata: {name: demo, annotations: {",
      annotations, "}}\nspec: {predictor: {", predictor, "}, ", more, "}\n");
}

std::string setting(std::string_view key, std::string_view json) {
  return cat("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: inferenceservice-config, namespace: kserve}\n",
             "data: {", key, ": '", json, "'}\n");
}

std::string runtime(std::string_view name, std::string_view priority, std::string_view protocols = {}) {
  return cat("---\napiVersion: serving.kserve.io/v1alpha1\nkind: ServingRuntime\nmetadata: {name: ", name,
             "}\nspec:\n  supportedModelFormats: [{name: sklearn, autoSelect: true, priority: ", priority,
             "}]\n  protocolVersions: [", protocols, "]\n  containers: [{name: kserve-container, image: ", name,
             "}]\n");
}

std::string storage_container(std::string_view name) {
  return cat("---\napiVersion: serving.kserve.io/v1alpha1\nkind: ClusterStorageContainer\nmetadata: {name: ", name,
             "}\nspec: {container: {name: storage-initializer, image: ", name,
             "}, supportedUriFormats: [{prefix: 'gs://'}]}\n");
}

constexpr std::string_view graph = R"(---
apiVersion: serving.kserve.io/v1alpha1
kind: InferenceGraph
metadata: {name: flow}
spec: {nodes: {root: {routerType: Sequence, steps: [{serviceName: demo}]}}}
)";

struct Run : test::GoldenRun {
  explicit Run(const std::string& text, Options base = {}) : GoldenRun("in.yaml", text, std::move(base)) {}

  const Diagnostic* find(std::string_view code) const {
    const auto found = std::ranges::find(batch.diagnostics, code, &Diagnostic::code);
    return found == batch.diagnostics.end() ? nullptr : &*found;
  }
  Value object(std::string_view kind, std::string_view name) const {
    for (const Value& child : objects()) {
      if (child["kind"].text() == kind && k8s::name_of(child) == name) return child;
    }
    return {};
  }
  Value pod(std::string_view name) const { return object("Deployment", name)["spec"]["template"]["spec"]; }
};

}  // namespace

TEST_CASE("a framework's field is the first container where the settings hide the request for ModelMesh") {
  const auto run = [](std::string_view default_mode, std::string_view others) {
    return Run(
        cat("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: inferenceservice-config, namespace: kserve}\ndata:\n",
            R"(  inferenceService: '{"serviceAnnotationDisallowedList": ["serving.kserve.io/deploymentMode"]}')", "\n",
            R"(  deploy: '{"defaultDeploymentMode": ")", default_mode, "\"}'\n",
            service(cat("sklearn: {image: own, storageUri: 'gs://b/m'}", others),
                    "serving.kserve.io/deploymentMode: ModelMesh")));
  };
  for (const std::string_view others : {"", ", containers: [{name: lost, image: lost}]"}) {
    const Value pod = run("Knative", others).object("Service", "demo-predictor")["spec"]["template"]["spec"];
    CHECK(pod["containers"].size() == 1);
    CHECK(pod["containers"].at(0)["image"].text() == "own");
    // That container can have no name, so the pod webhook finds none to give the model to.
    CHECK(run("Standard", others).find("not-found"));
  }
}

TEST_CASE("a Ray plan has enough GPUs unless the head asks for too few, and no worker to spare") {
  for (std::int64_t total = 1; total <= 17; ++total) {
    for (std::int64_t head = 0; head <= 9; ++head) {
      for (std::int64_t worker = 0; worker <= 9; ++worker) {
        const isvc::NodePlan plan = isvc::plan_ray_nodes(total, head, worker);
        const std::int64_t on_workers = (plan.nodes - 1) * plan.worker_gpus;
        CAPTURE(total, head, worker);
        if (head == 0) REQUIRE(plan.head_gpus + on_workers == total);
        if (head >= worker) REQUIRE(plan.head_gpus + on_workers >= total);
        REQUIRE(on_workers < total);
      }
    }
  }
  CHECK(isvc::plan_ray_nodes(10, 0, 4) == isvc::NodePlan{3, 2, 4});
  CHECK(isvc::plan_ray_nodes(4, 8, 2) == isvc::NodePlan{1, 4, 0});
}

TEST_CASE("sizes beyond a Deployment's are refused, not wrapped round") {
  const auto [sizes, code] = GENERATE(table<std::string, std::string>(
      {{"tensorParallelSize: 9223372036854775807, pipelineParallelSize: 2", "invalid-value"},
       {"tensorParallelSize: 2147483647, pipelineParallelSize: 2147483647", "limit-exceeded"}}));
  const Run run(service(cat(big_model, ", workerSpec: {", sizes, "}"), unscaled));
  CHECK(!run.batch.ok());
  CHECK(run.find(code));
}

TEST_CASE("a component's list of sources has a limit") {
  const int count = GENERATE(500, 501);
  std::string sources;
  for (int index = 0; index < count; ++index) sources += "{uri: 'gs://b/m'}, ";
  const Run run(service(cat("model: {modelFormat: {name: sklearn}}, storageUris: [", sources, "]")));
  CHECK(run.batch.ok() == (count == 500));
}

TEST_CASE("a GPU type from the settings sizes the cluster") {
  const std::string workers = service(
      cat(big_model, ", workerSpec: {tensorParallelSize: 6, containers: [{resources: {requests: {x.example/npu: 2}, ",
          "limits: {x.example/npu: 2}}}]}"),
      unscaled);
  CHECK(!Run(workers).batch.ok());
  const Run run(setting("multiNode", R"({"customGPUResourceTypeList": ["x.example/npu"]})") + workers);
  CHECK(run.object("Deployment", "demo-predictor-worker")["spec"]["replicas"].integer() == 2);
}

TEST_CASE("each kept fault is warned of at its field, and its sound twin is not") {
  const std::string gateway_api =
      setting("ingress", R"({"ingressGateway": "a", "enableGatewayApi": true, "kserveIngressGateway": "a/b"})");
  const std::string transformed = service(sklearn, {}, cat("transformer: ", custom));
  const auto listed = [](std::string_view uri, std::string_view annotations = {}, std::string_view more = {}) {
    return service(cat("model: {modelFormat: {name: sklearn}}, storageUris: [{uri: '", uri, "'}]"), annotations, more);
  };
  const std::string canary = cat("canary: [{trafficPercent: 5, predictor: {name: next, ", sklearn, "}}]");
  const std::string workers = cat(big_model, ", workerSpec: {}");
  const struct {
    std::string faulty, sound, code, field;
  } cases[] = {
      {transformed, gateway_api + transformed, "ingress-misroutes", "spec.transformer"},
      {service(workers + ", name: blue", unscaled), service(workers, unscaled), "head-service-mismatch",
       "spec.predictor.name"},
      {service(workers, cat(unscaled, ", ", knative)), service(workers, unscaled), "setting-has-no-effect",
       "spec.predictor.workerSpec"},
      {service(sklearn, knative), listed("gs://b/m", knative), "needs-pod-webhook", "spec.predictor.model.storageUri"},
      {service(cat(sklearn, ", canaryTrafficPercent: 0"), knative),
       service(cat(sklearn, ", canaryTrafficPercent: 100"), knative), "setting-has-no-effect",
       "spec.predictor.canaryTrafficPercent"},
      {service(sklearn, knative),
       setting("ingress", R"({"ingressGateway": "a", "disableIstioVirtualHost": true})") + service(sklearn, knative),
       "virtual-service-omitted", "metadata.name"},
      {listed("pvc://w/m"), listed("pvc://w"), "setting-has-no-effect", "spec.predictor.storageUris[0].uri"},
      {listed("gs://b/m", {}, canary), service(sklearn, {}, canary), "setting-has-no-effect",
       "spec.predictor.storageUris"},
      {service(sklearn, {}, "explainer: {art: {}, batcher: {}}"), service(cat(sklearn, ", batcher: {}")),
       "setting-has-no-effect", "spec.explainer.batcher"},
      {service(cat(sklearn, ", xgboost: {storageUri: 'gs://b/x'}")), service("xgboost: {storageUri: 'gs://b/x'}"),
       "setting-has-no-effect", "spec.predictor.model"},
      {storage_container("one") + storage_container("two") + service(sklearn),
       storage_container("one") + storage_container("two") + service(cat(sklearn, ", storageContainerName: two")),
       "ambiguous-choice", "spec.predictor.model.storageUri"},
  };
  for (const auto& one : cases) {
    INFO(one.faulty);
    const Run faulty(one.faulty);
    const Run sound(one.sound);
    CHECK((faulty.batch.ok() && sound.batch.ok()));
    REQUIRE(faulty.find(one.code));
    CHECK(faulty.find(one.code)->field == one.field);
    CHECK(!sound.find(one.code));
  }
}

TEST_CASE("without pod injection the webhook neither refuses nor is missed") {
  const std::string lacks_secret = service(sklearn, "serving.kserve.io/storageSecretName: absent");
  CHECK(Run(lacks_secret).find("not-found"));
  CHECK(Run(lacks_secret, {.pod_injection = false}).batch.ok());
  CHECK(!Run(service(sklearn, knative), {.pod_injection = false}).find("needs-pod-webhook"));
}

TEST_CASE("what KServe cannot do offline, or only logs, is refused") {
  CHECK(Run(service(sklearn, "serving.kserve.io/deploymentMode: ModelMesh", cat("transformer: ", custom)))
            .find("needs-live-cluster"));
  CHECK(Run(service("model: {modelFormat: {name: sklearn}}, storageUris: [{uri: 's3://b/m'}]",
                    cat(knative, ", serving.kserve.io/storageSecretName: absent")))
            .find("not-found"));
}

TEST_CASE("the choice of a runtime says what decided it") {
  const auto [runtimes, chosen, ground] = GENERATE(table<std::string, std::string, std::string>({
      {runtime("a", "1") + runtime("b", "2"), "b", "before `a` by its priority"},
      {runtime("a", "null") + runtime("b", "null", "v1"), "b", "before `a` by its protocols"},
      {runtime("b", "null") + runtime("a", "null"), "a", "before `b` by its name"},
  }));
  const Run run(runtimes + service(sklearn));
  const std::vector<Choice>& choices = run.batch.services.at(0).choices;
  REQUIRE(choices.size() == 1);
  CHECK(choices.front().object.name == chosen);
  CHECK(choices.front().reason.ends_with(ground));
  CHECK(run.pod("demo-predictor")["containers"].at(0)["image"].text() == chosen);
  CHECK((run.find("ambiguous-choice") != nullptr) == ground.ends_with("name"));
}

TEST_CASE("when no runtime fits, the hint says what is in the way") {
  const auto [model, hint] = GENERATE(table<std::string, std::string>({
      {"modelFormat: {name: sklern}", "did you mean `sklearn`?"},
      {"modelFormat: {name: onnx}", "`kserve-tritonserver` does not speak `v1`"},
      {"modelFormat: {name: pmml, version: '9'}", "`classic` lacks that version"},
      {"modelFormat: {name: pytorch}, protocolVersion: grpc-v2", "`kserve-tritonserver` must be named"},
  }));
  const Run run(service(cat("model: {", model, "}")));
  REQUIRE(run.find("no-runtime"));
  CHECK_THAT(run.find("no-runtime")->hint, Catch::Contains(hint));
}

TEST_CASE("admission reports every fault at once") {
  const Run run(service(cat(sklearn, ", minReplicas: -1, logger: {}"), "serving.kserve.io/autoscalerClass: kpa",
                        "transformer: {}, explainer: {replicas: 1}"));
  CHECK(std::ranges::count(run.batch.diagnostics, Severity::error, &Diagnostic::severity) == 5);
}

TEST_CASE("a bucket from the storage Secret is marked, and one from the service is not") {
  const std::string secret =
      "---\napiVersion: v1\nkind: Secret\nmetadata: {name: storage-config}\n"
      R"(stringData: {lake: '{"type": "s3", "bucket": "hidden"}'})"
      "\n";
  const bool overridden = GENERATE(false, true);
  const Run run(secret + service(cat("model: {modelFormat: {name: sklearn}, storage: {key: lake, path: m",
                                     overridden ? ", parameters: {bucket: open}" : "", "}}")));
  const Value uri = run.pod("demo-predictor")["initContainers"].at(0)["args"].at(0);
  CHECK(uri.text() == (overridden ? "s3://open/m" : "s3://hidden/m"));
  CHECK(uri.origin().secret == !overridden);
  CHECK((run.find("secret-copied") == nullptr) == overridden);
}

TEST_CASE("a CA bundle among the inputs is not printed again, and is warned of if it differs") {
  const auto bundle = [](std::string_view name, std::string_view home, std::string_view text) {
    return cat("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: ", name, ", namespace: ", home,
               "}\ndata: {cabundle.crt: ", text, "}\n");
  };
  const std::string copy = GENERATE("current", "old");
  const Run run(setting("storageInitializer", R"({"cpuLimit": "1", "cpuRequest": "1", "memoryLimit": "1",)"
                                              R"( "memoryRequest": "1", "caBundleConfigMapName": "site"})") +
                bundle("site", "kserve", "current") + bundle("global-ca-bundle", "default", copy) + service(sklearn));
  CHECK(run.batch.ok());
  CHECK(!run.object("ConfigMap", "global-ca-bundle"));
  CHECK((run.find("stale-ca-bundle") != nullptr) == (copy == "old"));
}

TEST_CASE("a graph reaches a Knative service by its own name, or without Istio by its entry component") {
  const auto [settings, url] = GENERATE(table<std::string, std::string>({
      {"", "http://demo.default.svc.corp.example/v1/models/demo:predict"},
      {setting("ingress", R"({"ingressGateway": "a", "disableIstioVirtualHost": true})"),
       "http://demo-transformer.default.svc.corp.example/v1/models/demo:predict"},
  }));
  const Run run(cat(settings, service(sklearn, knative, cat("transformer: ", custom)), graph),
                {.cluster_domain = "corp.example"});
  CHECK(contains(run.pod("flow")["containers"].at(0)["args"].at(1).text(), url));
}

TEST_CASE("a graph is refused if its service never gets an address") {
  const std::string annotation =
      GENERATE("serving.kserve.io/stop: 'true'", "serving.kserve.io/deploymentMode: ModelMesh");
  const Run run(cat(service(sklearn, annotation), graph));
  REQUIRE(run.find("service-not-ready"));
  CHECK(run.find("service-not-ready")->field == "spec.nodes.root.steps[0].serviceName");
}
