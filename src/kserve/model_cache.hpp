#pragma once

#include <string_view>

#include "kserve/context.hpp"

// Local model caches: a defaulter labels the service, and whoever attaches the model then reads it from a claim.
namespace llmrender::kserve {

inline constexpr std::string_view cache_label = "internal.serving.kserve.io/localmodel";
inline constexpr std::string_view cache_source_annotation = "internal.serving.kserve.io/localmodel-sourceuri";

// Names the cache that holds `uri` in a service's `metadata`, whose namespace must be set. If there is none, or caches
// are off, those keys are removed. With caches on, an empty `uri` changes nothing.
void label_cached_model(Context& context, Value& metadata, const Value& uri);

// The `pvc://` URI of the model in the cache that `metadata` names, or `uri` itself if it names none.
Value cached_uri(const Value& metadata, const Value& uri);

}  // namespace llmrender::kserve
