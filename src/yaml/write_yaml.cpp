#include "llmrender/yaml.hpp"
#include "yaml/lines.hpp"
#include "yaml/spelling.hpp"
#include "yaml/text_buffer.hpp"

namespace llmrender {
namespace {

// Block style as kubectl prints it: two spaces a level, and a list's dashes under their key. No line is folded.
class YamlWriter {
 public:
  explicit YamlWriter(yaml::TextBuffer& out) : out_(out) {}

  void document(const Value& value) {
    if (value.size() > 0) {
      collection(value, 0);
    } else {
      one_line(value);
    }
  }

 private:
  // The first line's indentation is already written.
  void collection(const Value& value, std::size_t indent) {
    bool first = true;
    const auto start_line = [&] {
      if (!first) out_.put_spaces(indent);
      first = false;
    };
    for (const Value& item : value.items()) {
      start_line();
      out_.put("- ");
      if (item.size() > 0) {
        collection(item, indent + 2);
      } else {
        leaf(item, indent);
      }
    }
    yaml::for_each_in_print_order(value, [&](const Member& member) {
      start_line();
      key(member.key, indent);
      member_value(member.value, indent);
    });
  }

  void key(std::string_view text, std::size_t indent) {
    constexpr std::size_t longest_implicit_key = 1000;  // Readers look 1024 characters ahead for the colon.
    const std::string_view written = yaml::is_ordinary_word(text) ? text : spelt(text);
    if (written.size() <= longest_implicit_key) {
      out_.put(written);
    } else {
      out_.put("? ");
      line(written);
      out_.put_spaces(indent);
    }
    out_.put(':');
  }

  void member_value(const Value& value, std::size_t indent) {
    if (value.size() == 0) {
      out_.put(' ');
      leaf(value, indent);
      return;
    }
    const std::size_t inner = value.is_map() ? indent + 2 : indent;
    out_.put('\n');
    out_.put_spaces(inner);
    collection(value, inner);
  }

  void leaf(const Value& value, std::size_t indent) {
    if (yaml::is_ordinary_word(value.text())) {
      line(value.text());
    } else if (yaml::suits_block(value.text())) {
      block(value.text(), indent + 2);
    } else {
      one_line(value);
    }
  }

  void one_line(const Value& value) {
    if (value.is_string()) return line(spelt(value.text()));
    if (value.is_map() || value.is_list()) return line(value.is_map() ? "{}" : "[]");
    scratch_.clear();
    yaml::append_literal(scratch_, value);
    line(scratch_);
  }

  void block(std::string_view text, std::size_t indent) {
    out_.put('|');
    if (yaml::is_blank(text[text.find_first_not_of('\n')])) out_.put('2');
    if (!text.ends_with('\n')) out_.put('-');
    if (text.ends_with("\n\n")) out_.put('+');
    out_.put('\n');
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view content = yaml::rest_of_line(text, at);
      if (!content.empty()) out_.put_spaces(indent);
      line(content);
      at += content.size() + 1;
    }
  }

  void line(std::string_view text) {
    out_.put(text);
    out_.put('\n');
  }

  // Valid until the next call.
  std::string_view spelt(std::string_view text) {
    scratch_.clear();
    yaml::append_text(scratch_, text);
    return scratch_;
  }

  yaml::TextBuffer& out_;
  std::string scratch_;
};

}  // namespace

std::string to_yaml(const Value& value) {
  yaml::TextBuffer out;
  YamlWriter(out).document(value);
  return std::move(out).take();
}

std::string to_yaml(const std::vector<Value>& objects) {
  yaml::TextBuffer out;
  for (const Value& object : objects) {
    out.put("---\n");
    YamlWriter(out).document(object);
  }
  return std::move(out).take();
}

}  // namespace llmrender
