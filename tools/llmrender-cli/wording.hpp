#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace llmrender::cli {

// "1 service", "2 services".
std::string counted(std::size_t count, std::string_view noun);

// "did you mean `...`?" if one of `known` is close to `word`, or else `otherwise`.
std::string suggestion(std::string_view word, std::span<const std::string_view> known, std::string otherwise = {});

}  // namespace llmrender::cli
