#include <catch2/catch.hpp>

#include "core/text.hpp"
#include "support/files.hpp"
#include "targets.hpp"

using namespace llmrender;

TEST_CASE("each target keeps its promises on its kept inputs") {
  for (const fuzz::Target& target : fuzz::targets) {
    for (const std::string& path : test::list_files(cat("tests/fuzz/inputs/", target.name), "")) {
      CAPTURE(path);
      CHECK_NOTHROW(target.run(test::read_file(path)));
    }
  }
}
