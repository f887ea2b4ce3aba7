#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "kserve/secret.hpp"
#include "llmrender/diff.hpp"
#include "llmrender/explain.hpp"
#include "llmrender/yaml.hpp"
#include "support/files.hpp"
#include "support/golden.hpp"

namespace llmrender {
namespace {

/// The lines of the Secrets' values, and of those the part after `Header: `, that are written nowhere else.
std::vector<std::string> secret_texts(const std::string& manifests) {
  Sources sources;
  std::vector<std::string> texts;
  std::string elsewhere;
  for (Value& document : parse_yaml(sources, {}, manifests).documents) {
    for (const std::string_view part : {"data", "stringData"}) {
      if (document["kind"].text() != "Secret") break;
      for (const Member& member : document[part].members()) {
        const Value value = kserve::Secret(document).read(member.key);
        for (const std::string_view line : split(value.text(), '\n')) {
          texts.emplace_back(contains(line, ": ") ? cut(line, ": ").after : line);
        }
      }
      document.take(part);
    }
    elsewhere += to_yaml(document);
  }
  std::erase_if(texts, [&](const std::string& text) { return text.size() < 8 || contains(elsewhere, text); });
  return texts;
}

/// All that `explain` can say, and what `diff` says when every field is added.
std::string everything_said_about(const test::GoldenRun& run) {
  std::string said;
  for (const Value& object : run.objects()) {
    const Batch alone{.services = {{.objects = {object}}}};
    const Explanation explanation = explain(alone, object["kind"].text());
    Batch bare = alone;
    bare.services[0].objects[0].take("spec");
    const Diff changes = diff(bare, alone);
    said += cat(to_text(explanation, run.sources), to_json(explanation, run.sources), to_text(changes, run.sources),
                to_json(changes, run.sources), to_markdown(changes, run.sources));
  }
  return said;
}

}  // namespace

TEST_CASE("in no golden case does explain or diff show a Secret's value") {
  std::size_t copied_into_pods = 0;
  for (const std::string& path : test::accepted_cases()) {
    const std::vector<std::string> secrets = secret_texts(test::read_file(path));
    if (secrets.empty()) continue;
    const test::GoldenRun run(path);
    const std::string said = everything_said_about(run);
    for (const std::string& secret : secrets) {
      INFO(path << ": " << secret);
      CHECK_FALSE(contains(said, secret));
      if (contains(to_json(run.objects()), secret)) ++copied_into_pods;
    }
  }
  CHECK(copied_into_pods > 0);
}

}  // namespace llmrender
