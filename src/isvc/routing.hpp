#pragma once

#include "isvc/components.hpp"

// How requests reach a service from outside its pods.
namespace llmrender::isvc {

// Emits the Ingress, the HTTPRoutes or the Knative entry point. Returns the service's address inside the cluster, or
// the empty text if it never gets one.
std::string expose(kserve::Context& context, const Value& service, kserve::Mode mode, const Endpoints& endpoints);

// Returns whether all the routes that the service waits for are there.
bool emit_http_routes(kserve::Context& context, const Value& service, const Endpoints& endpoints);

// The public host for `name`, which is the service's own or a component's.
Value host_for(kserve::Context& context, const Value& service, const Value& name);

}  // namespace llmrender::isvc
