#pragma once

#include <initializer_list>
#include <string_view>

#include "llmrender/value.hpp"

namespace llmrender::k8s {

// The member at a path of keys, or nullptr. Unlike `edit`, this adds nothing on the way.
inline Value* find_at(Value& root, std::initializer_list<std::string_view> keys) {
  Value* value = &root;
  for (const std::string_view key : keys) value = value ? value->find(key) : nullptr;
  return value;
}

}  // namespace llmrender::k8s
