#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace llmrender::yaml {

// A text that grows by many small pieces. Unlike those of std::string, its appends are inlined.
class TextBuffer {
 public:
  [[gnu::always_inline]] void put(char c) { *extend(1) = c; }
  [[gnu::always_inline]] void put(std::string_view text) { std::copy(text.begin(), text.end(), extend(text.size())); }
  [[gnu::always_inline]] void put_spaces(std::size_t count) { std::fill_n(extend(count), count, ' '); }

  std::string take() && {
    room_.resize(size_);
    return std::move(room_);
  }

 private:
  [[gnu::always_inline]] char* extend(std::size_t count) {
    const std::size_t start = std::exchange(size_, size_ + count);
    if (size_ > room_.size()) grow();
    return room_.data() + start;
  }

  [[gnu::noinline]] void grow() {
    constexpr std::size_t spare = 2048;
    room_.resize(size_ + spare);
  }

  std::string room_;
  std::size_t size_ = 0;
};

}  // namespace llmrender::yaml
