#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "llmrender/rendering.hpp"

// Finds what the user asks to have explained. Both throw a Refusal that suggests what is there.
namespace llmrender::analysis {

struct FoundObject {
  const Rendering* service;
  const Value* object;
};

FoundObject find_object(const Batch& batch, std::string_view query);

// A value on the way from an object to one of its fields.
struct Waypoint {
  std::string path;
  const Value* value;
};

// The object itself first, and the field last.
std::vector<Waypoint> way_to_field(const Value& object, std::string_view query);

}  // namespace llmrender::analysis
