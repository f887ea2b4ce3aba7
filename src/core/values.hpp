#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "llmrender/value.hpp"

// What builders do to lists and maps, beyond Value's own members.
namespace llmrender {

// The first item of `list` whose `key` is `text`, or nullptr.
const Value* find_item(const Value& list, std::string_view key, std::string_view text);
Value* find_item(Value& list, std::string_view key, std::string_view text);
inline const Value* find_named(const Value& list, std::string_view name) { return find_item(list, "name", name); }
inline Value* find_named(Value& list, std::string_view name) { return find_item(list, "name", name); }

// The items of a member, to change; unlike `edit` it adds nothing.
Value::Range<Value> items_under(Value& parent, std::string_view key);

// Whether a list of strings has this one.
bool has_text(const Value& list, std::string_view text);

// Pushes each item of `items`.
void append_items(Value& list, Value items);
// Sets each member of `members`, replacing those that are there.
void set_members(Value& map, const Value& members);

void erase_items_if(Value& list, const std::function<bool(const Value&)>& unwanted);
void erase_members_if(Value& map, const std::function<bool(const Member&)>& unwanted);

// By key.
void sort_members(Value& map);

// Null if `value` is empty: Go's `omitempty`, for `Value::map` and `set`.
Value unless_empty(Value value);

// `path.key`, or `path[key]` for a key with dots or slashes, as Kubernetes writes it.
std::string field_path(std::string_view path, std::string_view key);
std::string item_path(std::string_view path, std::size_t index);

}  // namespace llmrender
