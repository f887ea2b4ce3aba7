#include "llmrender/yaml.hpp"
#include "yaml/lines.hpp"
#include "yaml/spelling.hpp"

namespace llmrender {
namespace {

// Block style as kubectl prints it: two spaces a level, and a list's dashes under their key. No line is folded.
class YamlWriter {
 public:
  explicit YamlWriter(std::string& out) : out_(out) {}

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
      if (!first) out_.append(indent, ' ');
      first = false;
    };
    for (const Value& item : value.items()) {
      start_line();
      out_ += "- ";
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
    const std::size_t start = out_.size();
    yaml::append_text(out_, text);
    if (out_.size() - start > longest_implicit_key) out_.insert(start, "? ").append("\n").append(indent, ' ');
    out_ += ':';
  }

  void member_value(const Value& value, std::size_t indent) {
    if (value.size() == 0) {
      out_ += ' ';
      leaf(value, indent);
      return;
    }
    const std::size_t inner = value.is_map() ? indent + 2 : indent;
    out_ += '\n';
    out_.append(inner, ' ');
    collection(value, inner);
  }

  void leaf(const Value& value, std::size_t indent) {
    if (yaml::suits_block(value.text())) {
      block(value.text(), indent + 2);
    } else {
      one_line(value);
    }
  }

  void one_line(const Value& value) {
    if (value.is_string()) {
      yaml::append_text(out_, value.text());
    } else if (value.is_map() || value.is_list()) {
      out_ += value.is_map() ? "{}" : "[]";
    } else {
      yaml::append_literal(out_, value);
    }
    out_ += '\n';
  }

  void block(std::string_view text, std::size_t indent) {
    out_ += '|';
    if (yaml::is_blank(text[text.find_first_not_of('\n')])) out_ += '2';
    if (!text.ends_with('\n')) out_ += '-';
    if (text.ends_with("\n\n")) out_ += '+';
    out_ += '\n';
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view line = yaml::rest_of_line(text, at);
      if (!line.empty()) out_.append(indent, ' ').append(line);
      out_ += '\n';
      at += line.size() + 1;
    }
  }

  std::string& out_;
};

}  // namespace

std::string to_yaml(const Value& value) {
  std::string out;
  YamlWriter(out).document(value);
  return out;
}

std::string to_yaml(const std::vector<Value>& objects) {
  std::string out;
  for (const Value& object : objects) {
    out += "---\n";
    YamlWriter(out).document(object);
  }
  return out;
}

}  // namespace llmrender
