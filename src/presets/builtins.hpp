#pragma once

#include "k8s/store.hpp"

namespace llmrender::presets {

// Adds every built-in to the store, to be loaded when first used, and its text to the sources.
void add_builtins(Sources& sources, k8s::Store& store);

}  // namespace llmrender::presets
