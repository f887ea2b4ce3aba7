#include "pods.hpp"

#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/text.hpp"
#include "llmrender/llmrender.hpp"
#include "support/files.hpp"
#include "support/values.hpp"

namespace llmrender::test {
namespace {

std::string shell_word(std::string_view text) { return cat("'", replace_all(text, "'", R"('\'')"), "'"); }

// The kubelet replaces `$(NAME)` if it knows the name, and `$$` with `$`.
std::string kubelet_expand(std::string_view text, const Variables& variables) {
  std::string result;
  while (!text.empty()) {
    const Cut reference = text.starts_with("$(") ? cut(text.substr(2), ")") : Cut{};
    if (reference.found) {
      const auto known = variables.find(std::string(reference.before));
      result += known == variables.end() ? cat("$(", reference.before, ")") : known->second;
      text = reference.after;
    } else {
      result += text.front();
      text.remove_prefix(text.starts_with("$$") ? 2 : 1);
    }
  }
  return result;
}

}  // namespace

Value llm_service(std::string_view spec) {
  Value service =
      yaml("{apiVersion: serving.kserve.io/v1alpha2, kind: LLMInferenceService, metadata: {name: llm, namespace: ml}}");
  service.set("spec", yaml(spec));
  service.edit("spec").edit("model").set("uri", "pvc://models/llm");
  return service;
}

std::vector<Value> children(const Value& service, std::string_view inputs, const Options& options) {
  Sources sources;
  Cluster cluster = Cluster::with_builtin_presets(sources);
  cluster.add(parse_yaml(sources, "inputs.yaml", std::string(inputs)).documents);
  cluster.add({service});
  Rendering rendering = render(service, cluster, options);
  INFO(format(rendering.diagnostics, sources));
  REQUIRE(rendering.ok());
  return std::move(rendering.objects);
}

Value pod(const std::vector<Value>& objects, std::string_view name) {
  const Cut workload = cut(name, "/");
  for (const Value& object : objects) {
    if (object["metadata"]["name"].text() != workload.before) continue;
    const Value& spec = object["spec"];
    const Value& found =
        workload.found ? spec["leaderWorkerTemplate"][cat(workload.after, "Template")] : spec["template"];
    if (found) return found["spec"];
  }
  FAIL("there is no pod " << name);
  return {};
}

Value named(const Value& list, std::string_view name) {
  for (const Value& item : list.items()) {
    if (item["name"].text() == name) return item;
  }
  FAIL("nothing is named " << name);
  return {};
}

Words words(const Value& list) {
  Words texts;
  for (const Value& item : list.items()) texts.emplace_back(item.text());
  return texts;
}

Scratch::Scratch() : path_(std::filesystem::temp_directory_path() / "llmrender-XXXXXX") {
  REQUIRE(mkdtemp(path_.data()) != nullptr);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Scratch::write(const std::string& file, std::string_view text) const {
  const std::filesystem::path place = cat(path_, "/", file);
  std::filesystem::create_directories(place.parent_path());
  std::ofstream(place) << text;
}

Start start(const Value& container, Variables variables) {
  for (const Value& variable : container["env"].items()) {
    if (!variable["valueFrom"]) variables.emplace(variable["name"].text(), variable["value"].text());
  }
  variables["PATH"] = project_path("tests/unit/presets/bin") + ":/usr/bin:/bin";

  const Scratch folder;
  folder.write("slept", "");
  std::string command = cat("cd ", shell_word(folder.path()), " && env -i");
  for (const auto& [name, value] : variables) command += " " + shell_word(cat(name, "=", value));
  for (const std::string_view list : {"command", "args"}) {
    for (const std::string& word : words(container[list])) command += " " + shell_word(kubelet_expand(word, variables));
  }
  const int status = std::system((command + " </dev/null >output 2>&1").c_str());  // NOLINT: a shell is the point.

  // The stand-in starts its report with a zero byte, and ends each word with one.
  std::ifstream file(folder.path() + "/output");
  Start result{.status = WEXITSTATUS(status)};
  std::getline(file, result.log, '\0');
  for (std::string word; std::getline(file, word, '\0');) result.engine.push_back(word);
  return result;
}

}  // namespace llmrender::test
