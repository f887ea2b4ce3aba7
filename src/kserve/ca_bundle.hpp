#pragma once

#include <optional>
#include <string_view>

#include "kserve/context.hpp"

// The certificates that a storage initializer trusts.
namespace llmrender::kserve {

// Copies the bundle that the settings name, if they name one, into a service's namespace, unless the copy is
// among the inputs.
void emit_ca_bundle(Context& context, const Value& namespace_name);

struct CaMount {
  Value config_map;
  Value path;
};
// What the settings, or the S3 options among the initializer's variables, ask for.
std::optional<CaMount> plan_ca_mount(Context& context, std::string_view namespace_name, const Value& initializer);
void mount_ca_bundle(const CaMount& mount, Value& initializer, Value& pod);

}  // namespace llmrender::kserve
