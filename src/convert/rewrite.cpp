#include "convert/rewrite.hpp"

#include <algorithm>
#include <utility>

#include "convert/edits.hpp"
#include "convert/layout.hpp"
#include "core/text.hpp"
#include "llmrender/yaml.hpp"
#include "yaml/guards.hpp"
#include "yaml/lines.hpp"

namespace llmrender::conversion {
namespace {

std::string new_line(std::size_t column) { return "\n" + std::string(column, ' '); }

const Value& only_child(const Value& value) { return value.is_map() ? value.members()[0].value : value.at(0); }

// `{key: core}` or `[{key: core}]`: the map that holds `core`, or nullptr if `outer` is neither.
const Value* wrapper_of(const Value& core, const Value& outer) {
  const Value& map = outer.is_list() && outer.size() == 1 ? outer.at(0) : outer;
  return map.is_map() && map.size() == 1 && only_child(map) == core ? &map : nullptr;
}

// What `old` became: the member with its key, or the one that took its key's place.
const Member* successor(const Member& old, const Value& before, const Value& after) {
  for (const Member& member : after.members()) {
    const bool renamed = member.value.origin().key == old.value.origin().key && !before.find(member.key);
    if (member.key == old.key || renamed) return &member;
  }
  return nullptr;
}

class Rewriter {
 public:
  explicit Rewriter(std::string_view text) : text_(text), list_indent_(list_indent(text)) {}

  void update_map(const Value& before, const Value& after) {
    std::vector<std::string_view> kept;
    MemberText previous;
    for (std::size_t index = 0; index < before.size(); ++index) {
      const Member& old = before.members()[index];
      const MemberText place = locate_member(text_, before, old.value);
      if (const Member* now = successor(old, before, after)) {
        if (now->key != old.key) replace(place.key, place.key_end, flow_text(now->key, is_json(place)));
        update_member(place, old.value, now->value);
        kept.push_back(now->key);
      } else if (place.in_brackets && !kept.empty()) {
        replace_uncommented(previous.end, place.end, {});
      } else {
        remove(place, index + 1 < before.size() ? before.members()[index + 1].value.origin().key.offset : place.end);
      }
      if (place.key > previous.key) previous = place;
    }
    for (const Member& member : after.members()) {
      if (kept.size() < after.size() && std::ranges::find(kept, member.key) == kept.end()) add_after(previous, member);
    }
  }

  std::optional<std::string> apply(std::string bytes) const {
    return loses_comment_ ? std::nullopt : apply_edits(std::move(bytes), text_, edits_);
  }

 private:
  std::string_view slice(std::size_t begin, std::size_t end) const { return text_.substr(begin, end - begin); }
  bool is_json(const MemberText& place) const { return text_[place.key] == '"'; }
  bool is_alias(const Value& value) const { return text_[value.origin().position.offset] == '*'; }

  void replace(std::size_t begin, std::size_t end, std::string text) {
    edits_.push_back({begin, end, std::move(text)});
  }

  void replace_uncommented(std::size_t begin, std::size_t end, std::string text) {
    loses_comment_ = loses_comment_ || !comments_in(slice(begin, end)).empty();
    replace(begin, end, std::move(text));
  }

  // The comments of a range that is about to go, each followed by a new line.
  std::string rescued_comments(std::size_t begin, std::size_t end, std::size_t column) const {
    std::string lines;
    for (const std::string_view comment : comments_in(slice(begin, end))) lines += cat(comment, new_line(column));
    return lines;
  }

  // Moves the lines that start inside the range, by replacing `from` spaces of their indentation with `to`.
  void reindent(std::size_t begin, std::size_t end, std::size_t from, std::size_t to) {
    for (std::size_t line = yaml::next_line(text_, begin); line < end; line = yaml::next_line(text_, line)) {
      if (text_[line] != '\n' && yaml::skip_spaces(text_, line) - line >= from)
        replace(line, line + from, std::string(to, ' '));
    }
  }

  // Whether the two can be compared child by child.
  bool has_same_frame(const Value& before, const Value& after) const {
    if (before.kind() != after.kind() || before.size() == 0 || after.size() == 0 || is_alias(before)) return false;
    if (before.is_map()) return true;
    return before.size() == after.size() &&
           std::ranges::equal(before.items(), after.items(), [&](const Value& old, const Value& now) {
             return old == now || (old.is_map() && has_same_frame(old, now));
           });
  }

  void update_member(const MemberText& place, const Value& before, const Value& after) {
    if (before == after) return;
    if (const Value* wrapper = wrapper_of(before, after)) {
      wrap(place, wrapper->members()[0].key, after.is_list());
    } else if (const Value* old = wrapper_of(after, before); old && !is_alias(before) && !is_alias(*old)) {
      unwrap(place, locate_member(text_, *old, only_child(*old)));
    } else if (has_same_frame(before, after)) {
      update_children(before, after);
    } else if (!respell_in_place(before, after)) {
      write_afresh(place, after);
    }
  }

  void update_children(const Value& before, const Value& after) {
    if (before.is_map()) update_map(before, after);
    for (std::size_t index = 0; before.is_list() && index < before.size(); ++index) {
      if (before.at(index) != after.at(index)) update_map(before.at(index), after.at(index));
    }
  }

  // Text for text, inside whatever quotes it has.
  bool respell_in_place(const Value& before, const Value& after) {
    if (before.text().empty() || !after.is_string()) return false;
    std::size_t at = yaml::skip_properties(text_, before.origin().position.offset);
    if (text_[at] == '"' || text_[at] == '\'') ++at;
    if (!text_.substr(at).starts_with(before.text())) return false;
    replace(at, at + before.text().size(), std::string(after.text()));
    return true;
  }

  // The old value's text stays, with its anchor and comments, one level further in.
  void wrap(const MemberText& place, std::string_view key, bool in_list) {
    const std::string name = flow_text(key, is_json(place));
    if (place.in_brackets) {
      replace(place.after_colon, place.after_colon, cat(in_list ? " [{" : " {", name, ":"));
      replace(place.end, place.end, in_list ? "}]" : "}");
      return;
    }
    const std::size_t step = in_list ? list_indent_ + 2 : indent_step(place);
    const std::string lead = in_list ? new_line(place.column + list_indent_) + "- " : new_line(place.column + step);
    replace(place.after_colon, place.after_colon, cat(lead, name, ":"));
    reindent(place.after_colon, place.end, 0, step);
  }

  std::size_t indent_step(const MemberText& place) const {
    const std::size_t child = yaml::skip_filler(text_, yaml::line_end(text_, place.key));
    const std::size_t column = child - yaml::line_start(text_, child);
    return child < place.end && column > place.column ? column - place.column : 2;
  }

  void unwrap(const MemberText& outer, const MemberText& inner) {
    if (outer.in_brackets) {
      replace_uncommented(outer.after_colon, inner.after_colon, {});
      replace_uncommented(inner.end, outer.end, {});
      return;
    }
    // The comment that ends the line of the closing brackets can stay where it is.
    const std::size_t tail = inner.in_brackets ? end_without_comment(inner.end, outer.end) : inner.end;
    replace(
        outer.key, outer.key,
        rescued_comments(outer.after_colon, inner.key, outer.column) + rescued_comments(inner.end, tail, outer.column));
    replace(outer.after_colon, inner.after_colon, {});
    if (inner.in_brackets) {
      replace(inner.end, tail, {});
    } else {
      reindent(inner.after_colon, inner.end, inner.column - outer.column, 0);
    }
  }

  std::size_t end_without_comment(std::size_t begin, std::size_t end) const {
    const std::vector<std::string_view> comments = comments_in(slice(begin, end));
    if (comments.empty() || comments.back().data() + comments.back().size() != text_.data() + end) return end;
    const std::size_t last = text_.find_last_not_of(" \t\n", end - comments.back().size() - 1);
    return std::max(begin, last + 1);
  }

  // What follows the colon.
  std::string value_text(const MemberText& place, const Value& value) const {
    if (place.in_brackets) return " " + flow_text(value, is_json(place));
    const std::string member = to_yaml(Value::map({{"k", value}}));
    return value ? replace_all(member.substr(2, member.size() - 3), "\n", new_line(place.column)) : " null";
  }

  void write_afresh(const MemberText& place, const Value& value) {
    if (place.in_brackets) {
      replace_uncommented(place.after_colon, place.end, value_text(place, value));
      return;
    }
    replace(place.key, place.key, rescued_comments(place.after_colon, place.end, place.column));
    replace(place.after_colon, place.end, value_text(place, value));
  }

  void add_after(const MemberText& last, const Member& member) {
    const std::string gap = last.in_brackets && !last.starts_line ? " " : new_line(last.column);
    replace(last.end, last.end,
            cat(last.in_brackets ? "," : "", gap, flow_text(member.key, is_json(last)), ":",
                value_text(last, member.value)));
  }

  // Whole lines go; after a dash or bracket, the next key moves up.
  void remove(const MemberText& place, std::size_t next_key) {
    if (place.in_brackets || !place.starts_line || place.key == place.column) {
      replace(place.key, next_key, rescued_comments(place.key, std::max(place.key, next_key), place.column));
      return;
    }
    std::string lines;
    for (const std::string_view comment : comments_in(slice(place.key, place.end))) {
      lines += cat(new_line(place.column), comment);
    }
    replace(place.key - place.column - 1, place.end, std::move(lines));
  }

  std::string_view text_;
  std::size_t list_indent_;
  std::vector<Edit> edits_;
  bool loses_comment_ = false;
};

}  // namespace

std::optional<std::string> rewrite(std::string bytes, std::string_view decoded, const std::vector<Value>& before,
                                   const std::vector<Value>& after) {
  Rewriter rewriter(decoded);
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (before[index] != after[index]) rewriter.update_map(before[index], after[index]);
  }
  return rewriter.apply(std::move(bytes));
}

}  // namespace llmrender::conversion
