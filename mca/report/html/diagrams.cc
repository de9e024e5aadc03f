// Both diagrams have a row for each instruction, so they only grow downwards.
// Lengths are in pixels.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "mca/model/observations.h"
#include "mca/report/explanation.h"
#include "mca/report/html/parts.h"
#include "mca/report/report.h"
#include "mca/report/text_writer.h"

namespace mca::html {
namespace {

constexpr double kCharacterWidth = 7.3;

constexpr int kNodePitch = 32;
constexpr int kNodeHeight = 24;
constexpr int kWidestArc = 110;
constexpr int kLabelWidth = 90;

constexpr int kStepPitch = 17;
constexpr int kCycleWidth = 10;
constexpr int kCyclesPerTick = 5;
constexpr int kAxisHeight = 20;

int TextWidth(const Report& report) {
  const size_t longest =
      std::ranges::max(report.instructions, {}, &std::string::size).size();
  return static_cast<int>(kCharacterWidth * static_cast<double>(longest)) + 16;
}

void OpenSvg(std::string_view name, int64_t width, int64_t height,
             TextWriter& out) {
  out << absl::StrFormat(
      R"(<div class="scroll"><svg class="%s" role="img" aria-label="%s" width="%d" height="%d">)",
      name, name, width, height);
}

int Reach(const DependencyEdge& edge) {
  const int rows = std::abs(static_cast<int>(edge.to - edge.from));
  return std::min(static_cast<int>(18 + 18 * std::sqrt(rows)), kWidestArc);
}

// An arc leaves low on its producer and arrives high on its consumer. Those
// within an iteration are on the left of the nodes, the others on the right.
void WriteEdge(const Report& report, const DependencyEdge& edge, int left,
               int right, int carried_reach, TextWriter& out) {
  const bool is_carried = edge.distance != 0;
  const int side = is_carried ? 1 : -1;
  const int x = is_carried ? right : left;
  const int from = static_cast<int>(edge.from) * kNodePitch + kNodeHeight - 2;
  const int to = static_cast<int>(edge.to) * kNodePitch + 10;
  const int bend = x + side * Reach(edge) * 4 / 3;
  std::string tip = absl::StrFormat(
      "%s\nwaits %d for %s from\n%s", report.instructions[edge.to],
      edge.latency, edge.through, report.instructions[edge.from]);
  if (is_carried) {
    tip += absl::StrFormat("\n%d iteration%s earlier", edge.distance,
                           edge.distance == 1 ? "" : "s");
  }
  out << absl::StrFormat(
      R"(<g class="edge%s%s" data-tip="%s"><path d="M%d %dC%d %d %d %d %d %d"/><polygon points="%d,%d %d,%d %d,%d"/>)",
      is_carried ? " carried" : "", edge.is_critical ? " critical" : "",
      Escape(tip), x, from, bend, from, bend, to, x + side * 6, to, x, to,
      x + side * 8, to - 4, x + side * 8, to + 4);
  if (edge.is_critical) {
    out << absl::StrFormat(
        R"(<text x="%d" y="%d" text-anchor="%s">%s (%d)</text>)",
        x + side * ((is_carried ? carried_reach : Reach(edge)) + 8),
        (from + to) / 2 + 4, is_carried ? "start" : "end", Escape(edge.through),
        edge.latency);
  }
  out << "</g>\n";
}

void WriteStep(const Report& report, size_t row, int left, int64_t width,
               TextWriter& out) {
  const TimelineEntry& entry = report.timeline->entries[row];
  const size_t size = report.instructions.size();
  const std::string text = Escape(report.instructions[row % size]);
  const size_t y = kAxisHeight + row * kStepPitch;
  out << absl::StrFormat(
      R"(<g class="step" data-tip="%s&#10;iteration %d: dispatched in cycle %d, ready %d, issued %d, executed %d, retired %d">)"
      R"(<rect class="hit" y="%d" width="%d" height="%d"/><text y="%d"%s>%s</text>)",
      text, row / size, entry.dispatched, entry.ready, entry.issued,
      entry.executed, entry.retired, y, width, kStepPitch, y + 12,
      row / size % 2 == 0 ? "" : R"( class="faint")", text);
  const auto phase = [&](std::string_view name, int64_t begin, int64_t end) {
    if (end <= begin) return;
    out << absl::StrFormat(
        R"(<rect class="%s" x="%d" y="%d" width="%d" height="%d"/>)", name,
        left + begin * kCycleWidth, y + 2, (end - begin) * kCycleWidth,
        kStepPitch - 4);
  };
  phase("input", entry.dispatched, entry.ready);
  phase("busy", entry.ready, entry.issued);
  phase("execute", entry.issued, entry.executed);
  phase("retire", entry.executed, entry.retired + 1);
  out << "</g>\n";
}

}  // namespace

void WriteGraph(const Report& report, TextWriter& out) {
  if (report.dependencies.empty()) return;
  std::vector<bool> is_critical(report.instructions.size());
  int left = 2;
  int carried_reach = 0;
  for (const DependencyEdge& edge : report.dependencies) {
    if (edge.is_critical) is_critical[edge.from] = is_critical[edge.to] = true;
    if (edge.distance != 0) {
      carried_reach = std::max(carried_reach, Reach(edge));
    } else {
      left = std::max(left, Reach(edge) + (edge.is_critical ? kLabelWidth : 4));
    }
  }
  const int right = left + TextWidth(report);
  out << R"(<h3>Dependencies</h3><p class="faint">Within an iteration on the )"
         R"(left, into a later one on the right. <span class="cause">The )"
         R"(longest chain</span> has its latencies.)";
  OpenSvg("graph", right + carried_reach + kLabelWidth,
          std::ssize(report.instructions) * kNodePitch, out);
  for (size_t i = 0; i < report.instructions.size(); ++i) {
    out << absl::StrFormat(
        R"(<g class="node%s"><rect x="%d" y="%d" width="%d" height="%d" rx="4"/><text x="%d" y="%d">%s</text></g>)",
        is_critical[i] ? " critical" : "", left, i * kNodePitch + 4,
        right - left, kNodeHeight, left + 8, i * kNodePitch + 20,
        Escape(report.instructions[i]));
  }
  for (const bool on_top : {false, true}) {
    for (const DependencyEdge& edge : report.dependencies) {
      if (edge.is_critical != on_top) continue;
      WriteEdge(report, edge, left, right, carried_reach, out);
    }
  }
  out << "</svg></div>\n";
}

void WriteTimeline(const Report& report, TextWriter& out) {
  if (!report.timeline) return;
  const Timeline& timeline = *report.timeline;
  out << R"(<h3>Timeline</h3><p class="faint">A column is a cycle.)"
         R"(<i class="key input"></i>waits for an input)"
         R"(<i class="key busy"></i>ready, waits to issue)"
         R"(<i class="key execute"></i>executes)"
         R"(<i class="key retire"></i>waits to retire)";
  const int left = TextWidth(report);
  const int64_t width = left + (timeline.last_cycle + 3) * kCycleWidth;
  const int64_t height =
      kAxisHeight + std::ssize(timeline.entries) * kStepPitch;
  OpenSvg("timeline", width, height, out);
  for (int64_t cycle = 0; cycle <= timeline.last_cycle;
       cycle += kCyclesPerTick) {
    const int64_t x = left + cycle * kCycleWidth;
    out << absl::StrFormat(
        R"(<path class="grid" d="M%d 0V%d"/><text class="faint" x="%d" y="12">%d</text>)",
        x, height, x + 3, cycle);
  }
  for (size_t row = 0; row < timeline.entries.size(); ++row) {
    WriteStep(report, row, left, width, out);
  }
  out << "</svg></div>\n";
  if (timeline.is_truncated) {
    out << R"(<p class="faint">The rest is beyond -timeline-max-cycles.)";
  }
}

}  // namespace mca::html
