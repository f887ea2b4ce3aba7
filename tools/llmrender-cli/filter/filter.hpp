#pragma once

#include "arguments.hpp"
#include "llmrender/yaml.hpp"

namespace llmrender::cli {

// Whether an object is more than an ingredient of the rendering.
bool passes_through(const Value& object);

// What came in on stdin.
struct FilterInput {
  FilterInput();

  // Whether it is the one document of kustomize's function protocol.
  bool is_resource_list() const;

  Sources sources;
  Parsed parsed;
};

// Prints the input with each service replaced by its children: a stream for a stream, a ResourceList for one.
Exit filter(Arguments arguments, FilterInput input);

}  // namespace llmrender::cli
