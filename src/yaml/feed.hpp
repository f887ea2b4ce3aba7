#pragma once

#include <cstddef>
#include <streambuf>
#include <string_view>

namespace llmrender::yaml {

// Hands one document to yaml-cpp without a copy, followed by a `...` line, without which an unclosed quote would
// pass. yaml-cpp keeps every token of a bracketed value until it knows that the value is no key, so this also
// limits how far it reads ahead of the events.
class Feed : public std::streambuf {
 public:
  // The document is `text` from `begin` on.
  Feed(std::string_view text, std::size_t begin) : text_(text), next_(begin), reported_(begin) {}

  void on_event() {
    reported_ = next_;
    indicators_ = 0;
    open_brackets_ = 0;
  }

 protected:
  int_type underflow() override;

 private:
  void count_indicators(std::string_view chunk);

  std::string_view text_;
  std::size_t next_;
  std::size_t reported_;
  std::size_t indicators_ = 0;
  std::ptrdiff_t open_brackets_ = 0;
  bool ended_ = false;
};

}  // namespace llmrender::yaml
