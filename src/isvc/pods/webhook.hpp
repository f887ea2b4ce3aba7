#pragma once

#include "kserve/context.hpp"

namespace llmrender::isvc {

inline constexpr std::string_view knative_proxy = "queue-proxy";

// Does to a Deployment's pod template what KServe's webhook does to each of its pods, unless the options say not to.
void inject_pod(kserve::Context& context, const Value& service, Value& pod_template);

// The step that adds the sidecar which logs, batches and pulls models.
void inject_agent(kserve::Context& context, const Value& service, const Value& metadata, Value& pod);

}  // namespace llmrender::isvc
