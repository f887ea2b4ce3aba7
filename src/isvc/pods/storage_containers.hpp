#pragma once

#include "kserve/context.hpp"

namespace llmrender::isvc {

// The ClusterStorageContainer called `name`, which must fit `uri`; if that is empty, one that fits, or nullptr.
const k8s::Entry* find_storage_container(kserve::Context& context, const Value& uri, const Value& name);

// Refuses a URI that neither KServe nor a storage container can fetch.
void check_storage_uri(kserve::Context& context, const Value& uri);

}  // namespace llmrender::isvc
