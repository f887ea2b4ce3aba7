#pragma once

#include <span>

#include "analysis/lint/subject.hpp"
#include "core/findings.hpp"
#include "kserve/context.hpp"

// The lints, a file for each function. A lint that cannot be sure stays quiet.
namespace llmrender::lints {

void lint_annotations(const Subject& subject, Findings& findings);
void lint_arguments(const Subject& subject, Findings& findings);
void lint_gpus(const Subject& subject, Findings& findings);
void lint_merging(const Subject& subject, Findings& findings);
void lint_placeholders(const Subject& subject, Findings& findings);
void lint_pods(const Subject& subject, Findings& findings);
void lint_probes(const Subject& subject, Findings& findings);
void lint_routes(const Subject& subject, const kserve::Catalog& catalog, Findings& findings);
void lint_storage(const Subject& subject, Findings& findings);

// The findings about each of `renderings`, in the same order.
std::vector<Findings> lint_neighbours(std::span<const Rendering> renderings, const kserve::Catalog& catalog);

}  // namespace llmrender::lints
