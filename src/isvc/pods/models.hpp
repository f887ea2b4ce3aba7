#pragma once

#include "kserve/component.hpp"

// Getting models into an InferenceService's pods.
namespace llmrender::isvc {

// The controller builds in a list of `storageUris`.
void attach_model_list(kserve::Context& context, kserve::Component& component, const Value& sources,
                       const Value& storage, const Value& storage_container_name);

// The pod webhook attaches the one model that a pod's annotations name, in two steps: an OCI model comes last of all.
void attach_single_model(kserve::Context& context, const Value& metadata, Value& pod);
void attach_single_oci_model(kserve::Context& context, const Value& metadata, Value& pod);

}  // namespace llmrender::isvc
