#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace llmrender::go {

struct Token {
  enum class Kind : std::uint8_t {
    word,      // A keyword, a constant's name or a function's.
    field,     // `.Name`
    variable,  // `$name` or `$`
    number,
    string,
    rune,
    symbol,  // One of `. | ( ) , = :=`
    end,     // The `}}` that closes the action.
  };

  Kind kind = Kind::end;
  std::string_view text;
  bool follows_space = false;

  bool is(std::string_view spelling) const { return (kind == Kind::word || kind == Kind::symbol) && text == spelling; }
};

// Cuts a template into text and the tokens of actions, and deals with comments and trim markers.
// Throws TemplateError.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  // Outside an action: the text up to the next action or comment, or to the end.
  std::string_view take_text();
  bool at_end() const { return offset_ == source_.size(); }
  // After take_text(): enters the action, or passes over a comment and returns false.
  bool open_action();
  // Inside an action: its next token.
  Token take_token();

  // The action that was opened last, up to where it has been read.
  std::string_view action_so_far() const { return source_.substr(action_start_, offset_ - action_start_); }
  // The same action up to its likely end, for an error that leaves the real end unknown.
  std::string_view whole_action() const;

 private:
  std::string_view rest() const { return source_.substr(offset_); }
  bool close_action();
  std::size_t name_size(std::size_t prefix) const;
  std::size_t number_size() const;
  std::size_t quoted_size() const;

  std::string_view source_;
  std::size_t offset_ = 0;
  std::size_t action_start_ = 0;
};

}  // namespace llmrender::go
