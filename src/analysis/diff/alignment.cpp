#include "analysis/diff/alignment.hpp"

#include <algorithm>
#include <cstdint>

#include "core/text.hpp"

namespace llmrender::analysis {
namespace {

using Texts = std::span<const std::string_view>;

// Aligning takes quadratic time and space, so a longer stretch counts as replaced as a whole.
constexpr std::size_t most_aligned = 4000;
constexpr std::size_t context_lines = 2;

// The length of the longest common subsequence of each pair of suffixes.
class CommonLengths {
 public:
  CommonLengths(Texts before, Texts after) : width_(after.size() + 1), cells_((before.size() + 1) * width_) {
    for (std::size_t i = before.size(); i-- > 0;) {
      for (std::size_t j = after.size(); j-- > 0;) {
        const int length = before[i] == after[j] ? at(i + 1, j + 1) + 1 : std::max(at(i + 1, j), at(i, j + 1));
        cells_[i * width_ + j] = static_cast<std::uint16_t>(length);
      }
    }
  }

  int at(std::size_t old_at, std::size_t new_at) const { return cells_[old_at * width_ + new_at]; }

 private:
  std::size_t width_;
  std::vector<std::uint16_t> cells_;
};

std::vector<Gap> align(Texts before, Texts after, std::size_t offset) {
  const CommonLengths common(before, after);
  std::vector<Gap> gaps;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size(); ++i, ++j) {
    Gap gap{.old_begin = offset + i, .new_begin = offset + j};
    while (common.at(i, j) > 0 && before[i] != after[j]) ++(common.at(i + 1, j) >= common.at(i, j + 1) ? i : j);
    if (common.at(i, j) == 0) {
      i = before.size();
      j = after.size();
    }
    gap.old_end = offset + i;
    gap.new_end = offset + j;
    if (gap.old_end > gap.old_begin || gap.new_end > gap.new_begin) gaps.push_back(gap);
  }
  return gaps;
}

}  // namespace

std::vector<Gap> gaps_between(Texts before, Texts after) {
  const auto front = static_cast<std::size_t>(
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin());
  before = before.subspan(front);
  after = after.subspan(front);
  const auto back = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  before = before.first(before.size() - back);
  after = after.first(after.size() - back);
  if (before.empty() && after.empty()) return {};
  if (before.empty() || after.empty() || before.size() + after.size() > most_aligned) {
    return {{front, front + before.size(), front, front + after.size()}};
  }
  return align(before, after, front);
}

std::vector<std::string> changed_lines(Texts before, Texts after) {
  std::vector<std::string> lines;
  const auto add = [&lines](std::string_view mark, Texts texts, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) lines.push_back(cat(mark, texts[i]));
  };
  // Of the common lines in [begin, end), keeps `head` from the start and `tail` from the end.
  const auto add_common = [&](std::size_t begin, std::size_t end, std::size_t head, std::size_t tail) {
    if (end - begin <= head + tail + 1) return add(" ", before, begin, end);
    add(" ", before, begin, begin + head);
    lines.emplace_back("...");
    add(" ", before, end - tail, end);
  };
  std::size_t done = 0;
  for (const Gap& gap : gaps_between(before, after)) {
    add_common(done, gap.old_begin, lines.empty() ? 0 : context_lines, context_lines);
    add("-", before, gap.old_begin, gap.old_end);
    add("+", after, gap.new_begin, gap.new_end);
    done = gap.old_end;
  }
  if (!lines.empty()) add_common(done, before.size(), context_lines, 0);
  return lines;
}

}  // namespace llmrender::analysis
