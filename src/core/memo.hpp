#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace llmrender {

// Remembers what was computed from a text, since many services bring the very same. Safe to share between threads.
template <class Result>
class Memo {
 public:
  // `make` gives a unique_ptr. If it throws, nothing is remembered.
  template <class Make>
  const Result& get(std::string_view text, const Make& make) const {
    const std::scoped_lock lock(state_->guard);
    auto found = state_->results.find(text);
    if (found == state_->results.end()) found = state_->results.emplace(text, make()).first;
    return *found->second;
  }

 private:
  // Long texts often start alike, and seldom have the same length.
  struct ShorterFirst {
    using is_transparent = void;
    bool operator()(std::string_view left, std::string_view right) const {
      return left.size() != right.size() ? left.size() < right.size() : left < right;
    }
  };
  struct State {
    std::mutex guard;
    std::map<std::string, std::unique_ptr<const Result>, ShorterFirst> results;
  };
  std::unique_ptr<State> state_ = std::make_unique<State>();
};

}  // namespace llmrender
