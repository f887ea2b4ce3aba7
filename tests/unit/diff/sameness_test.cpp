#include <algorithm>
#include <catch2/catch.hpp>

#include "llmrender/convert.hpp"
#include "llmrender/diff.hpp"
#include "llmrender/yaml.hpp"
#include "support/files.hpp"
#include "support/golden.hpp"

namespace llmrender {
namespace {

void reverse_keys(Value& value) {
  for (Value& item : value.items()) reverse_keys(item);
  for (Member& member : value.members()) reverse_keys(member.value);
  for (std::size_t i = 0; value.is_map() && i < value.size() / 2; ++i) {
    std::swap(value.members()[i], value.members()[value.size() - 1 - i]);
  }
}

}  // namespace

TEST_CASE("no golden case differs from its converted, reordered and reformatted self") {
  std::size_t converted = 0;
  for (const std::string& path : test::accepted_cases()) {
    INFO(path);
    const test::GoldenRun original(path);
    Sources sources;
    std::vector<Value> documents = parse_yaml(sources, path, test::read_file(path)).documents;
    std::reverse(documents.begin(), documents.end());
    for (Value& document : documents) {
      const bool is_old = document["apiVersion"].text().ends_with("v1alpha1");
      Conversion other = convert(document, is_old ? ApiVersion::v1alpha2 : ApiVersion::v1alpha1);
      if (other.ok() && other.document != document) {
        document = std::move(other.document);
        ++converted;
      }
      reverse_keys(document);
    }
    const test::GoldenRun rewritten("rewritten.json", to_json(documents), original.options);
    CHECK(rewritten.batch.ok());
    CHECK(to_text(diff(original.batch, rewritten.batch), rewritten.sources) == "No differences.\n");
  }
  CHECK(converted > 100);
}

}  // namespace llmrender
