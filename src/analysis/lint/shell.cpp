#include "analysis/lint/shell.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "go/ascii.hpp"

namespace llmrender::lints {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_operator(char c) {
  return c == '\n' || c == ';' || c == '&' || c == '|' || c == '<' || c == '>' || c == '(' || c == ')';
}

// `text` starts with the opening bracket.
std::size_t closing_bracket(std::string_view text, char close) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == text.front()) ++depth;
    if (text[at] == close && --depth == 0) return at;
  }
  return nowhere;
}

// The inside of `${...}`. Nothing for the forms that cut, replace or count.
std::optional<Reference> read_braced(std::string_view inside) {
  std::string_view name = leading_name(inside);
  if (inside.size() == 1 || inside.substr(name.size()) == "[@]") name = inside;
  const std::string_view rest = inside.substr(name.size());
  if (name.empty()) return {};
  if (rest.empty()) return Reference{name};
  if (const std::string_view tail = without_prefix(rest, ":"); tail.starts_with('-'))
    return Reference{name, tail.substr(1)};
  return {};
}

class Splitter {
 public:
  Splitter(std::string_view text, const Expand& expand) : text_(text), expand_(expand) {}

  ShellCommand run() && {
    while (at_ < text_.size() && !ends_here()) read_bare();
    // The 2 of `2>&1` is no argument.
    if (at_ < text_.size() && text_[at_] == '>' && word_.size() == 1 && go::is_digit(word_[0])) in_word_ = false;
    end_word();
    command_.end = at_;
    return std::move(command_);
  }

 private:
  bool ends_here() const { return is_operator(text_[at_]) || (text_[at_] == '#' && !in_word_); }

  void add(std::string_view piece) {
    word_.append(piece);
    in_word_ = true;
  }
  void add(char c) {
    word_.push_back(c);
    in_word_ = true;
  }
  void end_word() {
    if (std::exchange(in_word_, false)) command_.words.push_back(word_);
    word_.clear();
    comma_in_braces_ = false;
    braces_in_word_ = 0;
  }

  // Adds in one piece the characters from here on that mean only themselves. Returns whether there were any.
  template <class IsPlain>
  bool read_run(const IsPlain& is_plain) {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_plain(text_[at_])) ++at_;
    if (at_ > start) add(text_.substr(start, at_ - start));
    return at_ > start;
  }

  void read_bare() {
    if (read_run([](char next) { return go::is_alphanumeric(next) || next == '-' || next == '/'; })) return;
    const char c = text_[at_++];
    if (is_blank(c)) return end_word();
    if (c == '\'') return read_single_quoted();
    if (c == '"') return read_double_quoted();
    if (c == '$' || c == '`') return read_expansion(c, false);
    if (c == '\\' && at_ < text_.size()) {
      if (const char escaped = text_[at_++]; escaped != '\n') add(escaped);
      return;
    }
    track_brackets(c);
    add(c);
  }

  void track_brackets(char c) {
    if (c == '{' || c == '[') ++brackets_;
    if ((c == '}' || c == ']') && brackets_ > 0) --brackets_;
    if (c == '{') ++braces_in_word_;
    if (c == ',' && braces_in_word_ > 0) comma_in_braces_ = true;
    if (c == '}' && braces_in_word_ > 0) {
      --braces_in_word_;
      command_.expands_braces = command_.expands_braces || comma_in_braces_;
    }
  }

  // Moves past `close`, and returns what came before it.
  std::string_view read_until(char close) {
    const Cut quoted = cut(text_.substr(at_), std::string_view(&close, 1));
    command_.has_open_quote = command_.has_open_quote || !quoted.found;
    at_ = text_.size() - quoted.after.size();
    return quoted.before;
  }

  void read_single_quoted() { add(read_until('\'')); }

  void read_double_quoted() {
    if (brackets_ > 0) command_.unquotes_json = true;
    in_word_ = true;
    while (at_ < text_.size()) {
      if (read_run([](char next) { return next != '"' && next != '$' && next != '`' && next != '\\'; })) continue;
      const char c = text_[at_++];
      if (c == '"') return;
      if (c == '$' || c == '`') {
        read_expansion(c, true);
      } else if (c == '\\' && at_ < text_.size() && contains("$`\"\\\n", text_.substr(at_, 1))) {
        if (const char escaped = text_[at_++]; escaped != '\n') add(escaped);
      } else {
        add(c);
      }
    }
    command_.has_open_quote = true;
  }

  void read_expansion(char introducer, bool quoted) {
    const std::string_view rest = text_.substr(at_);
    if (introducer == '`') {
      read_until('`');
      return add(unknown_text);
    }
    if (rest.starts_with('(') || rest.starts_with('{')) {
      const std::size_t close = closing_bracket(rest, rest.front() == '(' ? ')' : '}');
      command_.has_open_quote = command_.has_open_quote || close == nowhere;
      at_ = close == nowhere ? text_.size() : at_ + close + 1;
      const bool is_variable = rest.front() == '{' && close != nowhere;
      return substitute(is_variable ? read_braced(rest.substr(1, close - 1)) : std::nullopt, quoted);
    }
    const bool is_special = !rest.empty() && (rest[0] == '@' || rest[0] == '*' || go::is_digit(rest[0]));
    const std::string_view name = is_special ? rest.substr(0, 1) : leading_name(rest);
    if (name.empty()) return add('$');
    at_ += name.size();
    substitute(Reference{name}, quoted);
  }

  void substitute(std::optional<Reference> reference, bool quoted) {
    if (!reference || !expand_) return add(unknown_text);
    reference->quoted = quoted;
    bool first = true;
    for (const std::string& text : expand_(*reference)) {
      if (!std::exchange(first, false)) end_word();
      quoted ? add(text) : add_fields(text);
    }
  }

  // What a bare reference gives is cut at white space, and its quotes are plain text.
  void add_fields(std::string_view text) {
    for (const char c : text) is_blank(c) || c == '\n' ? end_word() : add(c);
  }

  std::string_view text_;
  const Expand& expand_;
  std::size_t at_ = 0;
  ShellCommand command_;
  std::string word_;
  bool in_word_ = false;
  std::size_t brackets_ = 0;
  std::size_t braces_in_word_ = 0;
  bool comma_in_braces_ = false;
};

}  // namespace

ShellCommand split_command(std::string_view text, const Expand& expand) { return Splitter(text, expand).run(); }

std::string_view leading_name(std::string_view text) {
  if (text.empty() || go::is_digit(text.front())) return {};
  const auto end = std::ranges::find_if(text, [](char c) { return !go::is_alphanumeric(c) && c != '_'; });
  return {text.begin(), end};
}

}  // namespace llmrender::lints
