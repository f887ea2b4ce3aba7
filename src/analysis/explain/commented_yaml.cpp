#include "analysis/explain/commented_yaml.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "llmrender/yaml.hpp"

namespace llmrender::analysis {
namespace {

// Comments line up at this column, unless their line is longer.
constexpr std::size_t comment_column = 60;

// Learns on which line the writer put each node by reading its text back.
struct Commenter {
  const std::function<std::string(const Value&)>& comment;
  const Sources& printed;
  std::map<std::size_t, std::vector<std::string>> by_line;

  void visit(const Value& node, const Value& read_back) {
    if (std::string text = comment(node); !text.empty()) {
      by_line[static_cast<std::size_t>(printed.locate(position_of(read_back)).line)].push_back(std::move(text));
    }
    visit_children(node, read_back);
  }

  void visit_children(const Value& node, const Value& read_back) {
    for (std::size_t i = 0; node.is_list() && i < node.size(); ++i) visit(node.at(i), read_back.at(i));
    std::map<std::string_view, const Value*> members;
    for (const Member& member : read_back.members()) members.emplace(member.key, &member.value);
    for (const Member& member : node.members()) {
      if (const auto found = members.find(member.key); found != members.end()) visit(member.value, *found->second);
    }
  }
};

}  // namespace

std::string commented_yaml(const Value& value, const std::function<std::string(const Value&)>& comment) {
  const std::string text = to_yaml(value);
  Sources printed;
  const Parsed parsed = parse_yaml(printed, {}, text);
  Commenter commenter{comment, printed, {}};
  if (!parsed.documents.empty()) commenter.visit_children(value, parsed.documents.front());

  std::string out;
  std::size_t number = 0;
  for (const std::string_view line : split(without_suffix(text, "\n"), '\n')) {
    out += line;
    if (const auto found = commenter.by_line.find(++number); found != commenter.by_line.end()) {
      out.append(comment_column - std::min(line.size(), comment_column - 2), ' ');
      out += cat("# ", join(found->second, "; "));
    }
    out += '\n';
  }
  return out;
}

}  // namespace llmrender::analysis
