#include "llmrender/c_api.h"

#include <algorithm>
#include <memory>

#include "core/findings.hpp"
#include "core/text.hpp"
#include "llmrender/lint.hpp"
#include "llmrender/llmrender.hpp"
#include "llmrender/named_options.hpp"

struct llmrender_result {
  int status = 0;
  std::string objects;
  std::string findings;
  std::string report;
};

namespace llmrender {
namespace {

constexpr int done = 0;
constexpr int refused = 1;
constexpr int bad_call = 2;

// What the options ask for.
struct Request {
  Options options;
  std::vector<std::string> ignored;
  bool builtin_presets = true;
  bool allow_empty = false;
  bool strict = false;
  bool json = false;

  bool set(std::string_view name, std::string_view value) {
    const bool is_switch = is_one_of(value, {"true", "false"});
    if (name == "no-builtin-presets" && is_switch) {
      builtin_presets = value == "false";
    } else if (name == "allow-empty" && is_switch) {
      allow_empty = value == "true";
    } else if (name == "strict" && is_switch) {
      strict = value == "true";
    } else if (name == "output" && is_one_of(value, {"yaml", "json"})) {
      json = value == "json";
    } else if (name == "ignore") {
      ignored.emplace_back(value);
      return std::ranges::binary_search(warning_codes(), value);
    } else {
      return set_option(options, name, value);
    }
    return true;
  }

  bool set(std::string_view name, const Value& value) {
    if (value.is_bool()) return set(name, std::string_view(value.boolean() ? "true" : "false"));
    if (value.is_list()) return std::ranges::all_of(value.items(), [&](const Value& item) { return set(name, item); });
    if (!value.is_map()) return value.is_string() && set(name, value.text());
    return is_one_of(name, {"image", "mirror", "label", "annotation"}) &&
           std::ranges::all_of(value.members(), [&](const Member& pair) {
             return pair.value.is_string() && set(name, std::string_view(cat(pair.key, "=", pair.value.text())));
           });
  }
};

std::vector<Value> read(Sources& sources, std::string name, const char* text, Findings& findings) {
  Parsed parsed = parse_yaml(sources, std::move(name), text != nullptr ? text : "");
  findings.add(parsed.diagnostics);
  return std::move(parsed.documents);
}

Request read_request(Sources& sources, const char* text, Findings& findings) {
  Request request;
  for (const Value& options : read(sources, "<options>", text, findings)) {
    if (!options.is_map()) findings.error("wrong-type", options, "the options must be a map");
    for (const auto& [name, value] : options.members()) {
      if (request.set(name, value)) continue;
      findings.error("invalid-value", value, cat("there is no option `", name, "` that takes this value"));
    }
  }
  return request;
}

Batch render_and_lint(const Request& request, Sources& sources, const char* manifests, const char* presets,
                      Findings& findings) {
  Cluster cluster = request.builtin_presets ? Cluster::with_builtin_presets(sources) : Cluster();
  cluster.add_presets(read(sources, "<presets>", presets, findings));
  cluster.add(read(sources, "<manifests>", manifests, findings));
  if (findings.error_count() > 0) return {};

  // Among a service's own findings, a mistake in a baseRef that several services share is reported once.
  const auto add_lints = [&](Rendering& service) {
    std::ranges::move(lint(service, cluster, request.options), std::back_inserter(service.diagnostics));
  };
  Batch batch = render_all(cluster, request.options, {.on_rendered = add_lints});
  findings.add(batch.diagnostics);
  findings.add(lint_together(batch.services, cluster, request.options));
  if (batch.ok() && batch.services.empty() && !request.allow_empty) {
    findings.error("no-service", {}, "the manifests hold no service").hint("if that is as intended, set `allow-empty`");
  }
  return batch;
}

std::string objects_text(Batch batch, bool json) {
  std::vector<Value> objects;
  for (Rendering& service : batch.services) std::ranges::move(service.objects, std::back_inserter(objects));
  return json ? to_json(objects) : to_yaml(objects);
}

std::unique_ptr<llmrender_result> answer(const char* manifests, const char* presets, const char* options) {
  Sources sources;
  Findings findings;
  const Request request = read_request(sources, options, findings);
  if (manifests == nullptr) findings.error("missing-field", {}, "`manifests` is NULL");
  const bool well_called = findings.error_count() == 0;
  Batch batch = well_called ? render_and_lint(request, sources, manifests, presets, findings) : Batch();

  std::vector<Diagnostic> shown = std::move(findings).take();
  std::erase_if(shown, [&](const Diagnostic& found) {
    return found.severity != Severity::error && std::ranges::find(request.ignored, found.code) != request.ignored.end();
  });
  const Severity fatal = request.strict ? Severity::warning : Severity::error;
  const bool passed = std::ranges::none_of(shown, [&](const Diagnostic& found) { return found.severity >= fatal; });

  auto result = std::make_unique<llmrender_result>();
  result->status = passed ? done : well_called ? refused : bad_call;
  if (passed) result->objects = objects_text(std::move(batch), request.json);
  result->findings = format(shown, sources, {.format = ReportFormat::json});
  result->report = format(shown, sources);
  return result;
}

}  // namespace
}  // namespace llmrender

const char* llmrender_version() { return LLMRENDER_VERSION; }

llmrender_result* llmrender_render(const char* manifests, const char* presets, const char* options) {
  try {
    return llmrender::answer(manifests, presets, options).release();
  } catch (...) {  // No exception may reach a caller in C.
    return nullptr;
  }
}

int llmrender_result_status(const llmrender_result* result) {
  return result != nullptr ? result->status : llmrender::bad_call;
}

const char* llmrender_result_objects(const llmrender_result* result) {
  return result != nullptr ? result->objects.c_str() : "";
}

const char* llmrender_result_findings(const llmrender_result* result) {
  return result != nullptr ? result->findings.c_str() : "[]";
}

const char* llmrender_result_report(const llmrender_result* result) {
  return result != nullptr ? result->report.c_str() : "";
}

void llmrender_result_free(llmrender_result* result) { delete result; }
