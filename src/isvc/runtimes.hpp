#pragma once

#include "kserve/context.hpp"

namespace llmrender::isvc {

struct Runtime {
  const Value& spec;
  // From its annotation; null if it has none.
  const Value& server_type;
};

// The runtime that `model` names, or the best one for it. Writes its name, its protocol and the defaults of its kind of
// server into `model`, and the labels that go with those into the service's `metadata`.
Runtime resolve_runtime(kserve::Context& context, Value& metadata, Value& model, bool multi_node);

// The namespace's own runtime of that name, or else the cluster's, or nullptr.
const k8s::Entry* find_runtime(const kserve::Context& context, std::string_view namespace_name, std::string_view name);

// The kind of server that one of KServe's own runtimes is, or the empty text.
std::string_view server_type_of(std::string_view runtime_name);

}  // namespace llmrender::isvc
