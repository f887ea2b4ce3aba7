#include "render/attribution.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace llmrender::pipeline {
namespace {

struct Step {
  const std::string* key;  // Null for an item of a list.
  std::size_t index;
};

// Finds the fields at some positions in one walk, and builds a path only for those.
class FieldFinder {
 public:
  explicit FieldFinder(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.position) unfound_.insert(diagnostic.position);
    }
  }

  void search(const Value& value) {
    // A map starts where its first key does; the outer one is meant, since a key's finding points at its value.
    if (!value.is_map() || trail_.empty() || !trail_.back().key) claim(value.origin().position);
    claim(value.origin().key);
    for (std::size_t index = 0; index < value.size() && !done(); ++index) {
      trail_.push_back({value.is_map() ? &value.members()[index].key : nullptr, index});
      search(value.is_map() ? value.members()[index].value : value.at(index));
      trail_.pop_back();
    }
  }

  bool done() const { return unfound_.empty(); }
  const std::map<Position, std::string>& fields() const { return fields_; }

 private:
  void claim(Position position) {
    if (unfound_.erase(position) == 0) return;
    std::string& path = fields_[position];
    for (const Step& step : trail_) path = step.key ? field_path(path, *step.key) : item_path(path, step.index);
  }

  std::set<Position> unfound_;
  std::map<Position, std::string> fields_;
  std::vector<Step> trail_;
};

// Nobody can edit a built-in text, so a finding in one moves to the input that brought it in.
void point_at_input(Diagnostic& diagnostic, Position input, const Cluster::State& cluster) {
  if (!diagnostic.position) {
    diagnostic.position = input;
  } else if (diagnostic.position.source == input.source || cluster.given_sources.contains(diagnostic.position.source)) {
    diagnostic.related.push_back({input, cat("for this ", diagnostic.object.kind)});
  } else {
    Finding(diagnostic).related(diagnostic.position, "in this built-in");
    diagnostic.position = input;
  }
}

}  // namespace

Position position_of_input(const Value& document) {
  const Position name = document["metadata"]["name"].origin().position;
  return name ? name : position_of(document);
}

ObjectId identity_of_input(const Value& document, const kserve::Catalog& catalog) {
  ObjectId id = ObjectId::of(document);
  if (id.namespace_name.empty()) id.namespace_name = catalog.default_namespace();
  return id;
}

std::vector<Diagnostic> attribute_findings(kserve::Context& context, const Value& document,
                                           const Cluster::State& cluster) {
  std::vector<Diagnostic> diagnostics = std::move(context.findings).take();
  if (diagnostics.empty()) return diagnostics;
  drop_repeats(diagnostics);

  FieldFinder finder(diagnostics);
  finder.search(document);
  const std::map<Position, std::string> in_document = finder.fields();
  for (const Choice& choice : context.choices) {
    if (finder.done()) break;
    if (const k8s::Entry* chosen = context.cluster.find(choice.object)) finder.search(chosen->document());
  }

  const ObjectId object = identity_of_input(document, context.cluster);
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.object = object;
    const auto field = finder.fields().find(diagnostic.position);
    if (diagnostic.field.empty() && field != finder.fields().end()) diagnostic.field = field->second;
    if (!in_document.contains(diagnostic.position)) point_at_input(diagnostic, position_of_input(document), cluster);
  }
  return diagnostics;
}

void drop_repeats(std::vector<Diagnostic>& diagnostics) {
  std::set<std::tuple<Position, std::string, std::string>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const Position place = diagnostic.severity == Severity::note ? Position() : diagnostic.position;
    return !seen.emplace(place, diagnostic.code, diagnostic.message).second;
  });
}

}  // namespace llmrender::pipeline
