#include "core/origins.hpp"

namespace llmrender {
namespace {

// Held by derived values until `stamp` names the real rule.
constexpr Rule computed{"computed", "Computed from the input"};

template <class Visit>
void for_each_origin(Value& value, const Visit& visit) {
  visit(value.origin());
  const auto visit_child = [&](Value& child) {
    child.size() > 0 ? for_each_origin(child, visit) : visit(child.origin());
  };
  for (Value& item : value.items()) visit_child(item);
  for (Member& member : value.members()) visit_child(member.value);
}

}  // namespace

void stamp(Value& value, const Rule& rule) {
  for_each_origin(value, [&](Origin& origin) {
    if (origin.rule == &computed || (!origin.rule && !origin.position)) origin.rule = &rule;
  });
}

Value stamped(Value value, const Rule& rule) {
  stamp(value, rule);
  return value;
}

Value derived(const Value& from, Value made) {
  const Position position = position_of(from);
  for_each_origin(made, [&](Origin& origin) {
    origin.secret = origin.secret || from.origin().secret;
    if (origin.position) return;
    origin.position = position;
    if (!origin.rule) origin.rule = &computed;
  });
  return made;
}

void respell(Value& value, Value spelling) {
  spelling.origin() = std::move(value.origin());
  value = std::move(spelling);
}

void mark_secret(Value& value) {
  for_each_origin(value, [](Origin& origin) { origin.secret = true; });
}

Position position_of(const Value& value) {
  const Origin& origin = value.origin();
  if (origin.key && (value.is_map() || value.is_list())) return origin.key;
  if (origin.position) return origin.position;
  for (const Value& item : value.items()) {
    if (const Position position = position_of(item)) return position;
  }
  for (const Member& member : value.members()) {
    if (const Position position = position_of(member.value)) return position;
  }
  return {};
}

}  // namespace llmrender
