#include "llmrender/yaml.hpp"
#include "yaml/spelling.hpp"

namespace llmrender {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(std::string& out, std::size_t indent = 0) : out_(out), indent_(indent) {}

  void value(const Value& node) {
    if (node.is_map()) {
      map(node);
    } else if (node.is_list()) {
      list(node.items());
    } else if (node.is_string()) {
      yaml::append_double_quoted(out_, node.text());
    } else {
      yaml::append_literal(out_, node);
    }
  }

  template <class Items>
  void list(const Items& items) {
    open('[');
    for (const Value& item : items) {
      start_child();
      value(item);
    }
    close(']');
  }

 private:
  void map(const Value& node) {
    open('{');
    yaml::for_each_in_print_order(node, [&](const Member& member) {
      start_child();
      yaml::append_double_quoted(out_, member.key);
      out_ += ": ";
      value(member.value);
    });
    close('}');
  }

  bool just_opened() const { return out_.back() == '{' || out_.back() == '['; }
  void new_line() { out_.append("\n").append(indent_, ' '); }

  void open(char bracket) {
    out_ += bracket;
    indent_ += 2;
  }
  void start_child() {
    if (!just_opened()) out_ += ',';
    new_line();
  }
  void close(char bracket) {
    indent_ -= 2;
    if (!just_opened()) new_line();
    out_ += bracket;
  }

  std::string& out_;
  std::size_t indent_;
};

}  // namespace

std::string to_json(const Value& value) {
  std::string out;
  JsonWriter(out).value(value);
  out += '\n';
  return out;
}

std::string to_json(const std::vector<Value>& objects) {
  std::string out = "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": ";
  JsonWriter(out, 2).list(objects);
  out += "\n}\n";
  return out;
}

}  // namespace llmrender
