#include "llmrender/convert.hpp"

#include "targets.hpp"

namespace llmrender::fuzz {

void convert_file(std::string_view input) {
  for (const ApiVersion to : {ApiVersion::v1alpha1, ApiVersion::v1alpha2}) {
    Sources sources;
    const TextConversion once = convert_text(sources, "in.yaml", std::string(input), to);
    if (!once.ok()) {
      expect(once.text.empty(), "a refused conversion has no text");
      continue;
    }
    expect(once.converted > 0 || once.text == input, "a file with nothing to convert stays as it is");
    const TextConversion twice = convert_text(sources, "out.yaml", once.text, to);
    expect(twice.ok() && twice.converted == 0, "one conversion leaves nothing to convert");
  }
}

}  // namespace llmrender::fuzz
