#include <array>
#include <string>
#include <unordered_map>
#include <utility>

#include "yaml/block_scalar.hpp"
#include "yaml/fault.hpp"
#include "yaml/lines.hpp"
#include "yaml/parsers.hpp"
#include "yaml/quoted_scalar.hpp"
#include "yaml/scalars.hpp"

namespace llmrender::yaml {
namespace {

// Thrown on anything that is not everyday YAML, be it valid or not.
struct Unusual {};

void require(bool usual) {
  if (!usual) throw Unusual();
}

using ByteSet = std::array<bool, 256>;

constexpr ByteSet set_of(std::string_view bytes) {
  ByteSet set{};
  for (const char c : bytes) set[static_cast<unsigned char>(c)] = true;
  return set;
}

bool is_in(const ByteSet& set, char c) { return set[static_cast<unsigned char>(c)]; }

constexpr ByteSet indicators = set_of("?:,[]{}#&*!|>'\"%@`\t\n");
constexpr ByteSet may_end_plain = set_of(":#\t\n");
constexpr ByteSet may_end_plain_in_flow = set_of(":#\t\n,[]{}?");

// Between nodes, `at_` rests on the first character of the next one, and `line_` on the start of its line.
class Parser {
 public:
  Parser(std::string_view text, std::size_t begin, Builder& builder) : text_(text), builder_(builder) {
    find_content(begin);
  }

  void document() {
    if (at_end()) return;
    require(at_dash() || at_key());
    block_node(0, 0);
    require(at_end());
  }

 private:
  char peek() const { return byte_at(text_, at_); }
  bool at_end() const { return at_ >= text_.size(); }
  bool at_dash() const { return peek() == '-' && ends_word(text_, at_ + 1); }
  bool at_quote() const { return peek() == '"' || peek() == '\''; }
  bool at_line_end() const { return peek() == '\n' || (peek() == '#' && text_[at_ - 1] == ' '); }
  std::size_t column() const { return at_ - line_; }
  bool continues_at(std::size_t indent) const { return !at_end() && column() == indent; }
  bool is_deeper_than(std::size_t indent) const { return !at_end() && column() > indent; }

  bool at_key() const {
    if (!at_quote() && is_in(indicators, peek())) return false;
    const std::size_t end = at_quote() ? quoted_end(text_, at_) : plain_end(may_end_plain);
    return byte_at(text_, end) == ':';
  }

  void find_content(std::size_t line) {
    for (line_ = line;; line_ = next_line(text_, at_)) {
      at_ = skip_spaces(text_, line_);
      if (at_end() || (peek() != '\n' && peek() != '#')) return;
    }
  }

  void finish_line() {
    at_ = skip_spaces(text_, at_);
    require(at_line_end());
    find_content(next_line(text_, at_));
  }

  // The name after `&` or `*`.
  std::string_view anchor_name() {
    const std::size_t start = ++at_;
    while (is_name_character(peek())) ++at_;
    require(at_ > start);
    return text_.substr(start, at_ - start);
  }

  // The number of the anchor that stands here, or 0.
  std::size_t anchor() {
    if (peek() != '&') return 0;
    anchors_[anchor_name()] = ++anchor_count_;
    require(ends_word(text_, at_));
    at_ = skip_spaces(text_, at_);
    return anchor_count_;
  }

  // What follows the key or dash at `owner`, on its line or below.
  void block_value(std::size_t owner, std::size_t indent, bool of_key) {
    const std::size_t number = anchor();
    if (!at_line_end() && (of_key || number != 0)) {
      line_value(indent, number);
      return;
    }
    if (at_line_end()) finish_line();
    if (is_deeper_than(indent) || (of_key && continues_at(indent) && at_dash())) {
      block_node(indent, number);
    } else {
      builder_.scalar({}, {owner, number});
    }
  }

  void block_node(std::size_t parent_indent, std::size_t number) {
    const bool is_list = at_dash();
    if (!is_list && !at_key()) {
      line_value(parent_indent, number);
      return;
    }
    const std::size_t indent = column();
    builder_.open(is_list ? Value::list() : Value::map(), {at_, number});
    while (continues_at(indent) && at_dash() == is_list) {
      const std::size_t owner = at_;
      if (is_list) {
        at_ = skip_spaces(text_, at_ + 1);
      } else {
        key(may_end_plain);
      }
      block_value(owner, indent, !is_list);
    }
    require(!is_deeper_than(indent));
    builder_.close();
  }

  void line_value(std::size_t parent_indent, std::size_t number) {
    if (peek() == '|' || peek() == '>') {
      BlockScalar block = read_block_scalar(text_, at_, parent_indent);
      builder_.scalar(std::move(block.text), {at_, number});
      find_content(block.end);
      return;
    }
    if (const std::size_t start = at_; is_in(indicators, peek())) {
      value(may_end_plain, number);
    } else {
      builder_.scalar(plain_lines(parent_indent), {start, number});
    }
    finish_line();
  }

  void flow_collection(std::size_t number) {
    const bool is_map = peek() == '{';
    const char closer = is_map ? '}' : ']';
    builder_.open(is_map ? Value::map() : Value::list(), {at_++, number});
    for (skip_flow_filler(); peek() != closer; skip_flow_filler()) {
      if (is_map) key(may_end_plain_in_flow);
      value(may_end_plain_in_flow, anchor());
      skip_flow_filler();
      if (peek() == closer) break;
      require(peek() == ',');
      ++at_;
    }
    ++at_;
    builder_.close();
  }

  void skip_flow_filler() {
    at_ = skip_spaces(text_, at_);
    if (at_line_end()) finish_line();
  }

  void key(const ByteSet& stops) {
    constexpr std::size_t longest = 1000;
    const std::size_t start = at_;
    Value name = scalar(stops);
    const std::string_view written = text_.substr(start, at_ - start);
    require(peek() == ':' && ends_word(text_, at_ + 1) && written.size() < longest && written.find('\n') == npos);
    if (written == "<<") {
      builder_.merge_key(start);
    } else {
      builder_.scalar(std::move(name), {start});
    }
    at_ = skip_spaces(text_, at_ + 1);
  }

  void value(const ByteSet& stops, std::size_t number) {
    const std::size_t start = at_;
    if (peek() == '[' || peek() == '{') {
      flow_collection(number);
    } else if (peek() == '*') {
      const auto named = anchors_.find(anchor_name());
      require(named != anchors_.end() && number == 0);
      builder_.alias({start, named->second});
    } else {
      builder_.scalar(through_json(scalar(stops)), {start, number});
    }
  }

  Value scalar(const ByteSet& stops) {
    if (!at_quote()) return resolve_plain(plain(stops));
    const std::size_t start = std::exchange(at_, quoted_end(text_, at_));
    require(at_ != npos);
    return read_quoted(text_, start, at_);
  }

  std::string_view plain(const ByteSet& stops) {
    require(!is_in(indicators, peek()) && !at_dash() && !text_.substr(at_).starts_with("..."));
    return plain_run(stops);
  }

  std::string_view plain_run(const ByteSet& stops) {
    const std::size_t start = at_;
    at_ = plain_end(stops);
    while (text_[at_ - 1] == ' ') --at_;
    return text_.substr(start, at_ - start);
  }

  std::size_t plain_end(const ByteSet& stops) const {
    for (std::size_t end = at_ + 1; end < text_.size(); ++end) {
      const char c = text_[end];
      if (!is_in(stops, c) || (c == '#' && text_[end - 1] != ' ')) continue;
      const char next = byte_at(text_, end + 1);
      if (c != ':' || next == ' ' || (next != ':' && next != '#' && is_in(stops, next))) return end;
    }
    return text_.size();
  }

  // After an unquoted scalar: whether the next line with any text goes on with it.
  bool plain_continues(std::size_t parent_indent) const {
    if (byte_at(text_, skip_spaces(text_, at_)) != '\n') return false;
    const std::size_t next = text_.find_first_not_of(" \n", at_);
    return next != npos && text_[next] != '#' && next - line_start(text_, next) > parent_indent;
  }

  Value plain_lines(std::size_t parent_indent) {
    const std::string_view first = plain(may_end_plain);
    if (!plain_continues(parent_indent)) return through_json(resolve_plain(first));
    std::string out(first);
    while (plain_continues(parent_indent)) {
      const std::size_t line_break = skip_spaces(text_, at_);
      at_ = fold_breaks(text_, line_break, " ", out);
      require(peek() != ':' && text_.substr(line_break, at_ - line_break).find('\t') == npos);
      out += plain_run(may_end_plain);
    }
    return out;
  }

  std::string_view text_;
  Builder& builder_;
  std::size_t line_ = 0;
  std::size_t at_ = 0;
  std::unordered_map<std::string_view, std::size_t> anchors_;
  std::size_t anchor_count_ = 0;
};

}  // namespace

bool parse_everyday(std::string_view text, std::size_t begin, Builder& builder) {
  builder.start_document();
  try {
    Parser(text, begin, builder).document();
    return true;
  } catch (const Unusual&) {
    return false;
  } catch (const Fault& fault) {
    if (fault.is_limit()) throw;
    return false;
  }
}

}  // namespace llmrender::yaml
