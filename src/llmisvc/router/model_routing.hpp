#pragma once

#include "kserve/context.hpp"
#include "llmisvc/service.hpp"

// Routing by the model's name, which the gateway copies from the request's body into a header.
namespace llmrender::llmisvc {

// The spec of the service's route, in which header matches are repeated for each adapter, or removed.
Value route_spec_by_model(kserve::Context& context, const Service& service);

bool matches_on_model(const Value& match, std::string_view header);

}  // namespace llmrender::llmisvc
