#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "mca/model/observations.h"
#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text_writer.h"

namespace mca {
namespace {

constexpr size_t kFirstCycleColumn = 10;

// The last digits of the cycles in every other run of ten.
void WriteRuler(int64_t last_cycle, int parity, TextWriter& out) {
  out.PadTo(kFirstCycleColumn);
  for (int64_t cycle = 0; cycle <= last_cycle; ++cycle) {
    const char digit = static_cast<char>('0' + cycle % 10);
    out.Plain(cycle / 10 % 2 == parity ? std::string_view(&digit, 1) : " ");
  }
  out.EndLine();
}

void WriteGrid(int64_t first, int64_t end, TextWriter& out) {
  for (int64_t cycle = first; cycle < end; ++cycle) {
    out.Plain(cycle % 5 == 0 ? "." : " ");
  }
}

void WriteLife(const TimelineEntry& entry, int64_t last_cycle,
               TextWriter& out) {
  const auto fill = [&](char mark, int64_t first, int64_t end) {
    out.Repeat(mark, std::max<int64_t>(end - first, 0));
  };
  WriteGrid(0, entry.dispatched, out);
  out.Plain("D");
  if (entry.executed != entry.dispatched) {
    fill('=', entry.dispatched + 1, entry.issued);
    fill('e', std::max(entry.issued, entry.dispatched + 1), entry.executed);
    out.Plain("E");
  }
  fill('-', entry.executed + 1, entry.retired);
  if (entry.retired > entry.executed) out.Plain("R");
  WriteGrid(entry.retired + 1, last_cycle, out);
  if (entry.retired < last_cycle) out.Plain(".");
}

void WriteChart(const Report& report, const Timeline& timeline,
                TextWriter& out) {
  out << "\n\nTimeline view:\n";
  if (timeline.last_cycle >= 10) WriteRuler(timeline.last_cycle, 1, out);
  out << "Index";
  WriteRuler(timeline.last_cycle, 0, out);
  const size_t size = report.instructions.size();
  for (size_t i = 0; i < timeline.entries.size(); ++i) {
    const TimelineEntry& entry = timeline.entries[i];
    if (i == 0) out.EndLine();
    out << '[' << i / size << ',' << i % size << ']';
    out.PadTo(kFirstCycleColumn);
    WriteLife(entry, timeline.last_cycle, out);
    out.Plain("   ");
    out.EndLine(report.instructions[i % size]);
  }
  if (timeline.is_truncated) out << "Truncated display due to cycle limit\n";
}

void WriteAverages(const Timeline::Waits& waits, uint64_t iterations,
                   uint64_t executions, TextWriter& out) {
  size_t column = 13;
  out.PadTo(7);
  out << iterations;
  out.PadTo(column);
  for (const uint64_t cycles :
       {waits.in_scheduler, waits.while_ready, waits.until_retired}) {
    const double tenths =
        static_cast<double>(cycles * 10) / static_cast<double>(executions);
    out << Decimal{std::floor(tenths + 0.5) / 10, 1};
    out.PadTo(column += 7);
  }
  out.Plain("   ");
}

void WriteWaits(const Report& report, const Timeline& timeline,
                TextWriter& out) {
  out << "\n\nAverage Wait times (based on the timeline view):\n"
         "[0]: Executions\n"
         "[1]: Average time spent waiting in a scheduler's queue\n"
         "[2]: Average time spent waiting in a scheduler's queue while ready\n"
         "[3]: Average time elapsed from WB until retire stage\n\n"
         "      [0]    [1]    [2]    [3]\n";
  for (size_t i = 0; i < report.instructions.size(); ++i) {
    out << i << '.';
    WriteAverages(timeline.waits[i], timeline.iterations, timeline.iterations,
                  out);
    out.EndLine(report.instructions[i]);
  }
  if (report.instructions.size() == 1) return;
  WriteAverages(timeline.waits.back(), timeline.iterations,
                timeline.iterations * report.instructions.size(), out);
  out.EndLine("<total>");
}

}  // namespace

void WriteTimeline(const Report& report, TextWriter& out) {
  if (!report.timeline) return;
  WriteChart(report, *report.timeline, out);
  WriteWaits(report, *report.timeline, out);
}

}  // namespace mca
