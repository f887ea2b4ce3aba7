#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/workloads.hpp"
#include "kserve/catalog.hpp"
#include "llmrender/describe.hpp"

namespace llmrender::analysis {

// demand.cpp
Demand demand_of(const Workload& workload, const std::vector<Value>& objects);
void add_demand(Demand& total, const Demand& more);
Demand::Range all_gpus(const Demand& demand);
// `2`, or `2-8` with an en dash.
std::string range_in_words(Demand::Range range);

// topology.cpp
Topology topology_of(const Rendering& rendering);
// `Deployment chat`; the namespace is given only if it is not `home`.
std::string title_of(const Stop& stop, std::string_view home);

// prerequisites.cpp
// `topologies` has one for each service of the batch.
std::vector<Prerequisite> prerequisites_of(const Batch& batch, const std::vector<Topology>& topologies,
                                           const kserve::Catalog& catalog);

}  // namespace llmrender::analysis
