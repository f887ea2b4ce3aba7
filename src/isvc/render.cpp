#include "isvc/render.hpp"

#include <utility>

#include "isvc/admission/admission.hpp"
#include "isvc/reconcile.hpp"
#include "isvc/routing.hpp"
#include "k8s/pod.hpp"
#include "kserve/ca_bundle.hpp"

namespace llmrender::isvc {
namespace {

using kserve::Mode;

void leave_to_model_mesh(Findings& findings, const Value& service) {
  if (const Value& transformer = service["spec"]["transformer"]) {
    throw refusal("needs-live-cluster", transformer,
                  "a ModelMesh service's `transformer` is built from the address that a live ModelMesh reports")
        .hint("use Standard or Knative mode, or deploy the transformer yourself");
  }
  findings.note("model-mesh", k8s::annotations_of(service)[kserve::mode_annotation],
                "ModelMesh serves this model from its own pods, so KServe creates nothing for it");
}

}  // namespace

std::string reconcile(kserve::Context& context, Value& service) {
  const Mode mode = kserve::deployment_mode(context, passed_annotations(context, k8s::annotations_of(service)));
  if (mode == Mode::unset) {
    throw refusal("invalid-settings", service["metadata"]["name"],
                  "neither the service nor inferenceservice-config gives a deployment mode")
        .hint("set `deploy.defaultDeploymentMode`, or the annotation `serving.kserve.io/deploymentMode`");
  }
  if (mode == Mode::model_mesh) {
    leave_to_model_mesh(context.findings, service);
    return {};
  }
  if (mode == Mode::knative) {
    Value& metadata = service.edit("metadata");
    Value annotations = metadata.take("annotations");
    kserve::drop_invalid_initial_scale(context, annotations);
    metadata.set("annotations", std::move(annotations));
  }

  kserve::emit_ca_bundle(context, service["metadata"]["namespace"]);
  kserve::credential_settings(context);  // Read for every component, whether it downloads anything or not.
  Endpoints endpoints{deploy_predictor(context, service, mode)};
  if (service["spec"]["transformer"]) endpoints.transformer = deploy_transformer(context, service, mode);
  if (service["spec"]["explainer"]) endpoints.explainer = deploy_explainer(context, service, mode);
  return expose(context, service, mode, endpoints);
}

void render(kserve::Context& context, const Value& document) {
  context.resolved = admit_service(context, document);
  reconcile(context, context.resolved);
}

}  // namespace llmrender::isvc
