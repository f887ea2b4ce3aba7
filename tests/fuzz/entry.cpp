// libFuzzer's way in. One program serves all targets, chosen by LLMRENDER_FUZZ_TARGET.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "targets.hpp"

namespace {

const llmrender::fuzz::Target& chosen_target() {
  const char* name = std::getenv("LLMRENDER_FUZZ_TARGET");
  for (const auto& target : llmrender::fuzz::targets) {
    if (name && target.name == name) return target;
  }
  throw std::invalid_argument("LLMRENDER_FUZZ_TARGET names no target");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto& target = chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
