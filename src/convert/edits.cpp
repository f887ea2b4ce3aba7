#include "convert/edits.hpp"

#include <map>
#include <utility>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "yaml/encoding.hpp"

namespace llmrender::conversion {
namespace {

// Walks a file's UTF-8 text and its decoded form side by side.
class Walker {
 public:
  Walker(std::string_view raw, std::string_view decoded) : raw_(raw), decoded_(decoded) {}

  // The raw text from here up to a decoded offset.
  std::string_view advance_to(std::size_t offset) {
    const std::size_t start = in_raw_;
    while (in_decoded_ < offset && in_raw_ < raw_.size()) {
      in_raw_ += raw_.substr(in_raw_).starts_with("\r\n") ? 2 : character_at(raw_, in_raw_).size;
      in_decoded_ += character_at(decoded_, in_decoded_).size;
    }
    return raw_.substr(start, in_raw_ - start);
  }

 private:
  std::string_view raw_;
  std::string_view decoded_;
  std::size_t in_raw_ = 0;
  std::size_t in_decoded_ = 0;
};

std::string_view line_break_of(std::string_view raw) {
  const std::size_t first = raw.find_first_of("\r\n");
  if (first == std::string_view::npos || raw[first] == '\n') return "\n";
  return raw.substr(first).starts_with("\r\n") ? "\r\n" : "\r";
}

}  // namespace

std::optional<std::string> apply_edits(std::string bytes, std::string_view decoded, const std::vector<Edit>& edits) {
  std::multimap<std::pair<std::size_t, std::size_t>, const Edit*> in_order;
  for (const Edit& edit : edits) in_order.emplace(std::pair(edit.begin, edit.end), &edit);

  const yaml::Encoding encoding = yaml::encoding_of(bytes);
  const std::string raw = yaml::to_utf8(std::move(bytes));
  const std::string_view line_break = line_break_of(raw);
  Walker walker(raw, decoded);
  std::string out;
  const Edit* previous = nullptr;
  for (const auto& [range, edit] : in_order) {
    // Documents that merge one anchor all ask for the same edit of it.
    if (previous && *previous == *edit) continue;
    if (edit->end < edit->begin || (previous && edit->begin < previous->end)) return std::nullopt;
    out += walker.advance_to(edit->begin);
    out += replace_all(edit->text, "\n", line_break);
    walker.advance_to(edit->end);
    previous = edit;
  }
  out += walker.advance_to(decoded.size());
  return yaml::from_utf8(std::move(out), encoding);
}

}  // namespace llmrender::conversion
