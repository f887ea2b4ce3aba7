#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/demand.hpp"
#include "kserve/catalog.hpp"
#include "llmrender/describe.hpp"

namespace llmrender::analysis {

// topology.cpp
Topology topology_of(const Rendering& rendering);
// `Deployment chat`; the namespace is given only if it is not `home`.
std::string title_of(const Stop& stop, std::string_view home);

// prerequisites.cpp
// `topologies` has one for each service of the batch.
std::vector<Prerequisite> prerequisites_of(const Batch& batch, const std::vector<Topology>& topologies,
                                           const kserve::Catalog& catalog);

}  // namespace llmrender::analysis
