#include "yaml/feed.hpp"

#include <utility>

#include "yaml/fault.hpp"
#include "yaml/limits.hpp"

namespace llmrender::yaml {

Feed::int_type Feed::underflow() {
  constexpr std::size_t chunk_size = 4096;
  std::string_view chunk = text_.substr(next_, chunk_size);
  if (next_ > reported_) count_indicators(chunk);
  next_ += chunk.size();
  if (chunk.empty()) {
    if (std::exchange(ended_, true)) return traits_type::eof();
    chunk = text_.ends_with('\n') ? "...\n" : "\n...\n";
  }
  char* const begin = const_cast<char*>(chunk.data());  // Only ever read.
  setg(begin, begin, begin + chunk.size());
  return traits_type::to_int_type(*begin);
}

void Feed::count_indicators(std::string_view chunk) {
  for (const char c : chunk) {
    if (std::string_view("[]{},:?#&*!\"'").find(c) != std::string_view::npos) ++indicators_;
    if (c == '[' || c == '{') ++open_brackets_;
    if (c == ']' || c == '}') --open_brackets_;
  }
  if (indicators_ <= limits::pending_indicators) return;
  if (std::cmp_greater(open_brackets_, limits::depth)) fail_too_deep(reported_);
  fail_limit(reported_, "the size of a value", limits::pending_indicators, "brackets, commas and quotes",
             "write long lists with one `- ` item a line");
}

}  // namespace llmrender::yaml
