#pragma once

#include <vector>

#include "kserve/context.hpp"
#include "render/cluster_state.hpp"

namespace llmrender::pipeline {

// Where an input is written: its name, or failing that its start.
Position position_of_input(const Value& document);
ObjectId identity_of_input(const Value& document, const kserve::Catalog& catalog);

// Takes the findings of the work on `document`, each once, and ties them to what the user wrote: they get the
// field at their position, and one that lies elsewhere also points at the document.
std::vector<Diagnostic> attribute_findings(kserve::Context& context, const Value& document,
                                           const Cluster::State& cluster);

// Keeps the first of findings that say the same about the same place, and of notes that say the same anywhere.
void drop_repeats(std::vector<Diagnostic>& diagnostics);

}  // namespace llmrender::pipeline
