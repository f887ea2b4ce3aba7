#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "k8s/checks/inspector.hpp"

// Kubernetes' validation of a pod spec, before its defaults are filled in.
namespace llmrender::k8s {

// Where each class of fault goes depends on the kind that holds the pod.
struct PodCheck {
  const Value& pod;
  Inspector& invalid;    // Kubernetes refuses it in a pod template.
  Inspector& late;       // Only in a pod.
  Inspector& clashing;   // A repeated key that is invalid too.
  Inspector& repeated;   // A repeated key that only a schema minds.
  bool knative = false;  // Knative fills in the names of containers and the ports of probes.
};

void check_pod(const PodCheck& check);

// Its parts.
using VolumesByName = std::map<std::string_view, const Value*>;
VolumesByName check_volumes(const PodCheck& check);
void check_mounts(const PodCheck& check, const Value& container, const VolumesByName& volumes);
void check_containers(const PodCheck& check, const VolumesByName& volumes);
void check_environment(const PodCheck& check, const Value& container);
void check_resources(const PodCheck& check, const Value& resources);
void check_scheduling(const PodCheck& check);

// What pods and containers have in common.
void check_security_context(Inspector& inspector, const Value& context);
// The `fieldRef` or `resourceFieldRef` of a variable, or of a file of the downward API.
void check_downward_source(Inspector& inspector, const Value& source, bool in_volume);
void check_label_selector(Inspector& inspector, const Value& selector);

}  // namespace llmrender::k8s
