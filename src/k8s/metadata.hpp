#pragma once

#include <string_view>

#include "core/findings.hpp"
#include "k8s/names.hpp"

// What the API server asks of any object's names, labels and annotations.
namespace llmrender::k8s {

// Reports `name` unless it has the `syntax`. `what` names it: "container name". Returns whether it was sound.
bool check_syntax(const Value& name, Syntax syntax, std::string_view what, Findings& findings);

void check_labels(const Value& labels, Findings& findings);
void check_annotations(const Value& annotations, Findings& findings);

// All of the above for a whole object. It need not have a namespace.
void check_metadata(const Value& object, Syntax name_syntax, Findings& findings);

// Where a member's key is written, or failing that its value.
Place key_place(const Value& value);

}  // namespace llmrender::k8s
