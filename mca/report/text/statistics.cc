#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "mca/model/observations.h"
#include "mca/model/stall.h"
#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text_writer.h"

namespace mca {
namespace {

void WriteShare(uint64_t part, uint64_t whole, bool rounds_half_up,
                TextWriter& out) {
  out << part << "  (" << Decimal{Percent(part, whole), 1, rounds_half_up}
      << "%)";
}

struct HistogramLayout {
  size_t gap = 0;  // After the comma.
  bool aligns = false;
  bool rounds_half_up = false;
};

void WriteHistogram(const Histogram& histogram, uint64_t cycles,
                    HistogramLayout layout, TextWriter& out) {
  for (size_t value = 0; value < histogram.size(); ++value) {
    if (histogram[value] == 0) continue;
    out << ' ' << value << ',';
    out.Repeat(' ', layout.gap - (layout.aligns && value >= 10 ? 1 : 0));
    WriteShare(histogram[value], cycles, layout.rounds_half_up, out);
    out.EndLine();
  }
}

void WriteDispatch(const DispatchStatistics& statistics, TextWriter& out) {
  static constexpr std::string_view kLabels[kNumStalls] = {
      "RAT     - Register unavailable:",
      "RCU     - Retire tokens unavailable:",
      "SCHEDQ  - Scheduler full:",
      "LQ      - Load queue full:",
      "SQ      - Store queue full:",
      "GROUP   - Static restrictions on the dispatch group:",
      "USH     - Uncategorised Structural Hazard:"};
  out << "\n\nDynamic Dispatch Stall Cycles:\n";
  for (int stall = 0; stall < kNumStalls; ++stall) {
    out << kLabels[stall];
    out.PadTo(53);
    if (statistics.stalls[stall] == 0) {
      out << '0';
    } else {
      WriteShare(statistics.stalls[stall], statistics.cycles, true, out);
    }
    out.EndLine();
  }
  out << "\n\nDispatch Logic - number of cycles where we saw N micro opcodes "
         "dispatched:\n[# dispatched], [# cycles]\n";
  WriteHistogram(statistics.uops, statistics.cycles,
                 {.gap = 14, .rounds_half_up = true}, out);
}

void WriteScheduler(const SchedulerStatistics& statistics, TextWriter& out) {
  out << "\n\nSchedulers - number of cycles where we saw N micro opcodes "
         "issued:\n[# issued], [# cycles]\n";
  WriteHistogram(statistics.uops, statistics.cycles, {.gap = 10}, out);
  out << "\nScheduler's queue usage:\n";
  if (!statistics.has_used_queues) {
    out << "No scheduler resources used.\n";
    return;
  }
  out << "[1] Resource name.\n"
         "[2] Average number of used buffer entries.\n"
         "[3] Maximum number of used buffer entries.\n"
         "[4] Total number of buffer entries.\n\n"
         " [1]            [2]        [3]        [4]\n";
  for (const SchedulerStatistics::Queue& queue : statistics.queues) {
    out << queue.name;
    out.PadTo(17);
    // Rounded to a tenth, of which only the whole part is shown.
    out << std::llround(queue.average * 10) / 10;
    out.PadTo(28);
    out << queue.peak;
    out.PadTo(39);
    out << queue.size << '\n';
  }
}

void WriteRetire(const RetireStatistics& statistics, TextWriter& out) {
  out << "\n\nRetire Control Unit - number of cycles where we saw N "
         "instructions retired:\n[# retired], [# cycles]\n";
  WriteHistogram(statistics.instructions, statistics.cycles,
                 {.gap = 11, .aligns = true}, out);
  const auto entries = [&](std::string_view label, int64_t count) {
    out << label << count << "  ( "
        << Decimal{Percent(count, statistics.entries), 1} << "% )\n";
  };
  out << "\nTotal ROB Entries:                " << statistics.entries << '\n';
  entries("Max Used ROB Entries:             ", statistics.peak_entries);
  entries("Average Used ROB Entries per cy:  ", statistics.average_entries);
}

void WriteRegisterFiles(std::span<const RegisterFileStatistics> files,
                        TextWriter& out) {
  out << "\n\nRegister File statistics:"
      << "\nTotal number of mappings created:    " << files[0].totals.mappings
      << "\nMax number of mappings used:         " << files[0].peak_mappings
      << '\n';
  for (size_t i = 1; i < files.size(); ++i) {
    const RegisterFileStatistics& file = files[i];
    out << "\n*  Register File #" << i << " -- " << file.name
        << ":\n   Number of physical registers:     ";
    if (file.size == 0) {
      out << "unbounded";
    } else {
      out << file.size;
    }
    out << "\n   Total number of mappings created: " << file.totals.mappings
        << "\n   Max number of mappings used:      " << file.peak_mappings
        << '\n';
    if (file.totals.moves == 0) continue;
    out << "   Number of optimizable moves:      " << file.totals.moves
        << "\n   Number of moves eliminated:       ";
    WriteShare(file.totals.eliminated_moves, file.totals.moves, true, out);
    out << "\n   Number of zero moves:             ";
    WriteShare(file.totals.zero_moves, file.totals.moves, true, out);
    out << "\n   Max moves eliminated per cycle:   "
        << file.peak_eliminated_moves << '\n';
  }
}

}  // namespace

void WriteStatistics(const Report& report, TextWriter& out) {
  if (report.dispatch_statistics)
    WriteDispatch(*report.dispatch_statistics, out);
  if (report.scheduler_statistics)
    WriteScheduler(*report.scheduler_statistics, out);
  if (report.retire_statistics) WriteRetire(*report.retire_statistics, out);
  if (!report.register_files.empty())
    WriteRegisterFiles(report.register_files, out);
}

}  // namespace mca
