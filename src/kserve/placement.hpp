#pragma once

#include <string_view>

#include "core/origins.hpp"
#include "k8s/pod.hpp"

namespace llmrender::kserve {

// Gives an input that names no namespace the one that it is applied to.
inline void place_in_namespace(Value& object, std::string_view namespace_name) {
  static constexpr Rule placement{"namespace", "An object that names no namespace goes into the default one"};
  if (k8s::namespace_of(object).empty()) object.edit("metadata").set("namespace", stamped(namespace_name, placement));
}

}  // namespace llmrender::kserve
