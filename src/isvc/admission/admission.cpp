#include "isvc/admission/admission.hpp"

#include <utility>

#include "core/origins.hpp"

namespace llmrender::isvc {
namespace {

constexpr Rule namespace_rule{"default-namespace", "The service names no namespace"};

}  // namespace

Value admit_service(kserve::Context& context, const Value& document) {
  k8s::Decoded decoded = k8s::decode_object(document, context.findings, context.options.allow_unknown_fields);
  Value& metadata = decoded.value.edit("metadata");
  if (metadata["namespace"].empty()) {
    metadata.set("namespace", stamped(context.cluster.default_namespace(), namespace_rule));
  }
  apply_defaults(context, decoded.value);
  validate_service(context, decoded);
  context.findings.stop_on_error();
  return std::move(decoded.value);
}

}  // namespace llmrender::isvc
