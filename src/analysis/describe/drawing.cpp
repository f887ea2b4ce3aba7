#include "analysis/describe/drawing.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "analysis/describe/parts.hpp"
#include "core/text.hpp"
#include "report/harmless.hpp"

namespace llmrender::analysis {
namespace {

using Ink = Pen::Ink;

// One replica: a square for each GPU, a dot for a pod without any, and brackets around a group.
std::string replica_picture(const Stop& stop, bool is_spare) {
  std::vector<std::string> pods;
  for (const std::int64_t gpus : stop.gpus_by_pod) {
    std::string& pod = pods.emplace_back(gpus > 0 ? "" : is_spare ? "○" : "●");
    for (std::int64_t drawn = 0; drawn < gpus; ++drawn) pod += is_spare ? "□" : "■";
  }
  return stop.object.kind == "LeaderWorkerSet" ? cat("[", join(pods, " "), "]") : join(pods, " ");
}

// As many replicas as fit on a line. Those that only an autoscaler adds are hollow.
std::string picture_of(const Stop& stop, Pen pen) {
  constexpr std::int64_t line_width = 80;
  std::int64_t width = stop.object.kind == "LeaderWorkerSet" ? 2 : 0;
  for (const std::int64_t gpus : stop.gpus_by_pod)
    width = capped_sum(width, capped_sum(std::max<std::int64_t>(gpus, 1), 1));
  if (stop.gpus_by_pod.empty() || width > line_width) return {};

  const std::int64_t shown = std::min(stop.replicas.max, line_width / width);
  std::vector<std::string> replicas;
  for (std::int64_t index = 0; index < shown; ++index) {
    const bool is_spare = index >= stop.replicas.min;
    replicas.push_back(pen(is_spare ? Ink::faint : Ink::good, replica_picture(stop, is_spare)));
  }
  if (shown < stop.replicas.max || stop.demand.unbounded) replicas.push_back(pen(Ink::faint, "…"));
  return join(replicas, " ");
}

class Tree {
 public:
  Tree(const Topology& topology, Pen pen)
      : topology_(topology), pen_(pen), onward_(topology.stops.size()), drawn_(topology.stops.size()) {
    for (const Hop& hop : topology.hops) onward_[hop.from].push_back(&hop);
  }

  std::string draw() && {
    std::vector<bool> is_reached(drawn_.size());
    for (const Hop& hop : topology_.hops) is_reached[hop.to] = true;
    // The second round finds what lies on a circle, or too deep.
    for (const bool entries_only : {true, false}) {
      for (std::size_t index = 0; index < drawn_.size(); ++index) {
        if (drawn_[index] || (entries_only && is_reached[index])) continue;
        out_ += "  ";
        draw_stop(index, "  ", "", 0);
      }
    }
    return std::move(out_);
  }

 private:
  std::string title(const Stop& stop) const { return title_of(stop, topology_.service.namespace_name); }
  std::string short_name(const Stop& stop) const { return stop.role.empty() ? title(stop) : stop.role; }

  // A hop that the drawing shows otherwise, or that would draw a workload away from its own place, is only named.
  bool is_only_named(const Hop& hop) const {
    const bool is_workload = !topology_.stops[hop.to].role.empty();
    const auto leads_there = [&](const Hop& other) { return other.to == hop.to && !other.aside; };
    return is_workload && (drawn_[hop.to] || (hop.aside && std::ranges::any_of(topology_.hops, leads_there)));
  }

  void draw_stop(std::size_t index, const std::string& indent, std::string_view label, std::size_t depth) {
    const Stop& stop = topology_.stops[index];
    drawn_[index] = true;
    std::vector<const Hop*> branches;
    std::vector<std::string> named;
    for (const Hop* hop : onward_[index]) {
      if (!is_only_named(*hop)) {
        branches.push_back(hop);
      } else {
        named.push_back(cat(hop->label, hop->label.empty() ? "" : " ", short_name(topology_.stops[hop->to])));
      }
    }
    const std::string remark = cat(label, label.empty() || named.empty() ? "" : "; ",
                                   named.empty() || !stop.role.empty() ? "" : "to ", join(named, ", "));
    if (stop.role.empty()) {
      out_ += cat(pen_(Ink::accent, title(stop)), aside(stop.detail), aside(remark, true), "\n");
    } else {
      const std::string margin = pen_(Ink::faint, cat(indent, branches.empty() ? "  " : "│ "));
      const std::string picture = picture_of(stop, pen_);
      out_ += cat(pen_(Ink::bold, stop.role), "  ", pen_(Ink::plain, stop.detail), aside(remark, true), "\n");
      out_ += cat(margin, pen_(Ink::faint, title(stop)), "\n");
      if (!picture.empty()) out_ += cat(margin, picture, "\n");
    }
    for (const Hop* hop : branches) draw_branch(*hop, indent, hop == branches.back(), depth + 1);
  }

  void draw_branch(const Hop& hop, const std::string& indent, bool is_last, std::size_t depth) {
    constexpr std::size_t deepest = 24;
    out_ += pen_(Ink::faint, cat(indent, is_last ? "╰" : "├", hop.aside ? "╌▶ " : "─▶ "));
    if (!drawn_[hop.to] && depth < deepest)
      return draw_stop(hop.to, cat(indent, is_last ? "    " : "│   "), hop.label, depth);
    out_ += cat(pen_(Ink::plain, short_name(topology_.stops[hop.to])),
                onward_[hop.to].empty() ? "" : aside(drawn_[hop.to] ? "as above" : "as below"), aside(hop.label, true),
                "\n");
  }

  std::string aside(std::string_view text, bool in_brackets = false) const {
    return text.empty() ? "" : cat("  ", pen_(Ink::faint, in_brackets ? cat("(", text, ")") : std::string(text)));
  }

  const Topology& topology_;
  Pen pen_;
  std::vector<std::vector<const Hop*>> onward_;
  std::vector<bool> drawn_;
  std::string out_;
};

}  // namespace

std::string Pen::operator()(Ink ink, std::string_view text) const {
  constexpr auto codes = std::to_array<std::string_view>({"", "1", "2", "36", "32"});
  if (!color || ink == Ink::plain) return report::harmless(text);
  return cat("\x1b[", codes[static_cast<std::size_t>(ink)], "m", report::harmless(text), "\x1b[0m");
}

std::string draw(const Topology& topology, Pen pen) { return Tree(topology, pen).draw(); }

}  // namespace llmrender::analysis
