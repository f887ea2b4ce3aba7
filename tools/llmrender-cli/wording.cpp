#include "wording.hpp"

#include "core/text.hpp"

namespace llmrender::cli {

std::string counted(std::size_t count, std::string_view noun) {
  return cat(std::to_string(count), " ", noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known, std::string otherwise) {
  const std::string_view near = nearest(word, known);
  return near.empty() ? std::move(otherwise) : cat("did you mean `", near, "`?");
}

}  // namespace llmrender::cli
