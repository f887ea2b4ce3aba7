#pragma once

#include "llmrender/diff.hpp"

namespace llmrender::analysis {

// Fills in what the cluster will make of an update whose fields are known.
void foresee_update(ObjectChange& change, const Value& before, const Value& after);

std::vector<GpuChange> changed_gpus(const Batch& before, const Batch& after);

}  // namespace llmrender::analysis
