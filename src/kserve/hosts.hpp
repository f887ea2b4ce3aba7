#pragma once

#include "kserve/context.hpp"

// The public addresses of a service, from the templates in the `ingress` settings.
namespace llmrender::kserve {

// Refuses unless the result is a fully qualified domain name.
Value public_host(Context& context, const Value& name, const Value& namespace_name, const Value& labels,
                  const Value& annotations);

// Null without a `pathTemplate`. Refuses unless the result is an absolute path.
Value public_path(Context& context, const Value& name, const Value& namespace_name);

}  // namespace llmrender::kserve
