#pragma once

#include <string_view>

#include "llmrender/value.hpp"

// Everyday work on objects, pod specs and containers.
namespace llmrender::k8s {

inline std::string_view name_of(const Value& object) { return object["metadata"]["name"].text(); }
inline std::string_view namespace_of(const Value& object) { return object["metadata"]["namespace"].text(); }
inline const Value& labels_of(const Value& object) { return object["metadata"]["labels"]; }
inline const Value& annotations_of(const Value& object) { return object["metadata"]["annotations"]; }
// The group of an `apiVersion`; empty for the core group.
std::string_view group_of(std::string_view api_version);

// An object with only its identity and metadata. What is empty is left out.
Value make_object(std::string_view api_version, std::string_view kind, Value name, Value namespace_name,
                  Value labels = {}, Value annotations = {});

// These give nullptr if there is none of that name.
const Value* find_container(const Value& pod, std::string_view name);
Value* find_container(Value& pod, std::string_view name);
const Value* find_init_container(const Value& pod, std::string_view name);
Value* find_init_container(Value& pod, std::string_view name);
const Value* find_env(const Value& container, std::string_view name);

// `{name, value}`, without an empty value.
Value env_var(std::string_view name, Value value);

// KServe adds variables in both ways, and the difference shows when the user has set the name too.
void append_env(Value& container, Value variable);
void add_env_if_absent(Value& container, Value variable);

// Each does nothing if the name is taken.
void add_volume_if_absent(Value& pod, Value volume);
void add_mount_if_absent(Value& container, Value mount);

}  // namespace llmrender::k8s
