#include <algorithm>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

#include "yaml/fault.hpp"
#include "yaml/parsers.hpp"
#include "yaml/quoted_scalar.hpp"
#include "yaml/scalars.hpp"

namespace llmrender::yaml {
namespace {

using Json = nlohmann::json;

// nlohmann's events have no positions, but they come in the order of the text, so a cursor can follow them.
class JsonEvents {
 public:
  JsonEvents(std::string_view text, std::size_t begin, WholeReals whole_reals, Builder& builder)
      : text_(text), begin_(begin), cursor_(begin), whole_reals_(whole_reals), builder_(builder) {}

  std::size_t end() const { return cursor_; }

  bool null() { return scalar({}); }
  bool boolean(bool flag) { return scalar(flag); }
  bool number_integer(std::int64_t number) { return scalar(number); }
  bool number_unsigned(std::uint64_t number) {
    return number <= std::numeric_limits<std::int64_t>::max() ? scalar(number) : scalar(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*text*/) {
    return scalar(whole_reals_ == WholeReals::keep ? number : through_json(number));
  }
  bool string(const std::string& text) { return scalar(text); }
  bool key(const std::string& text) { return scalar(text); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Value::map()); }
  bool start_array(std::size_t /*size*/) { return open(Value::list()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  // nlohmann's own message quotes the text.
  bool parse_error(std::size_t read, const std::string& /*token*/, const Json::exception& /*error*/) const {
    const std::size_t at = begin_ + read - 1;
    if (at >= text_.size()) fail_syntax(text_.size(), "the JSON text ends too early", "close its brackets and quotes");
    fail_syntax(at, "this is not valid JSON", "look for a missing or extra comma, and for text without double quotes");
  }

 private:
  std::size_t next_token() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", cursor_);
    if (text_[start] == '"') {
      cursor_ = quoted_end(text_, start);
    } else if (std::string_view("[]{}").find(text_[start]) != std::string_view::npos) {
      cursor_ = start + 1;
    } else {
      cursor_ = std::min(text_.find_first_not_of("0123456789+-.Etruefalsn", start), text_.size());
    }
    return start;
  }

  bool scalar(Value value) {
    builder_.scalar(std::move(value), {next_token()});
    return true;
  }
  bool open(Value empty) {
    builder_.open(std::move(empty), {next_token()});
    return true;
  }
  bool close() {
    next_token();
    builder_.close();
    return true;
  }

  std::string_view text_;
  std::size_t begin_;
  std::size_t cursor_;
  WholeReals whole_reals_;
  Builder& builder_;
};

}  // namespace

std::size_t parse_json(std::string_view text, std::size_t begin, WholeReals whole_reals, Builder& builder) {
  builder.start_document();
  // nlohmann would skip a byte order mark, and the cursor would not.
  if (text.substr(begin).starts_with('\xEF')) fail_syntax(begin, "this is not valid JSON");
  JsonEvents events(text, begin, whole_reals, builder);
  Json::sax_parse(text.data() + begin, text.data() + text.size(), &events, Json::input_format_t::json,
                  /*strict=*/false);
  return events.end();
}

}  // namespace llmrender::yaml
