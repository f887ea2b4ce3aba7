#pragma once

#include "k8s/checks/inspector.hpp"

// The checks of each kind of child, beyond its metadata.
namespace llmrender::k8s {

void check_deployment(const Value& object, Verdict& verdict);
void check_leader_worker_set(const Value& object, Verdict& verdict);
void check_knative_service(const Value& object, Verdict& verdict);

void check_service(const Value& object, Verdict& verdict);
void check_ingress(const Value& object, Verdict& verdict);
void check_http_route(const Value& object, Verdict& verdict);
void check_inference_pool(const Value& object, Verdict& verdict);

void check_autoscaler(const Value& object, Verdict& verdict);
void check_scaled_object(const Value& object, Verdict& verdict);
void check_variant_autoscaling(const Value& object, Verdict& verdict);

void check_claim_template(const Value& object, Verdict& verdict);

}  // namespace llmrender::k8s
