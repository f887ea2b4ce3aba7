#pragma once

#include <string>

#include "llmrender/value.hpp"

// KV-cache offloading: the engine's flag, and the volumes that it names.
namespace llmrender::llmisvc {

// The flag as presets insert it: escaped once for the JSON text that templates run over, and once for `eval`.
std::string kv_transfer_flag(const Value& offloading);

void attach_kv_tiers(const Value& offloading, Value& pod);

}  // namespace llmrender::llmisvc
