#pragma once

#include <string_view>

#include "kserve/context.hpp"

namespace llmrender::isvc {

// A model's `storage`: an entry of the storage Secret, and parameters that override it.
struct StorageSpec {
  Value key;  // If empty, a default entry is used if there is one.
  Value parameters;
  Place place;
};

// Hands the entry to the initializer, and completes the URIs among its arguments that lack a scheme.
void apply_storage_spec(kserve::Context& context, std::string_view namespace_name, const Value& annotations,
                        const StorageSpec& storage, Value& initializer);

// A JSON object of texts; null if it is not one.
Value parse_text_map(const Value& holder);

}  // namespace llmrender::isvc
