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

// Renames a member in its place, and returns its value.
inline Value* rename_member(Value& map, std::string_view from, std::string_view to) {
  for (Member& member : map.members()) {
    if (member.key != from) continue;
    member.key = to;
    return &member.value;
  }
  return nullptr;
}

// Whether `path` is the field `outer`, or a member or item inside it.
inline bool lies_within(std::string_view path, std::string_view outer) {
  return path.starts_with(outer) &&
         (path.size() == outer.size() || path[outer.size()] == '.' || path[outer.size()] == '[');
}

}  // namespace llmrender::k8s
