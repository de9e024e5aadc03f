#include <cstddef>
#include <cstdint>
#include <string_view>

#include "mca/model/observations.h"
#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text_writer.h"

namespace mca {
namespace {

constexpr size_t kInstructionColumn = 14;
constexpr size_t kDependencyColumn = 58;

void WritePressure(const BottleneckAnalysis& analysis, TextWriter& out) {
  const auto share = [&](std::string_view label, uint64_t cycles) {
    out << label << "[ "
        << Decimal{static_cast<double>(cycles) * 100 /
                   static_cast<double>(analysis.cycles)}
        << "% ]\n";
  };
  share("\n\nCycles with backend pressure increase ", analysis.pressure_cycles);
  out << "Throughput Bottlenecks: \n";
  share("  Resource Pressure       ", analysis.resource_cycles);
  for (const BottleneckAnalysis::BusyResource& resource : analysis.resources) {
    out << "  - " << resource.name;
    share("  ", resource.cycles);
  }
  share("  Data Dependencies:      ", analysis.data_cycles);
  share("  - Register Dependencies ", analysis.register_cycles);
  share("  - Memory Dependencies   ", analysis.memory_cycles);
}

void WriteCause(const CriticalEdge& edge, TextWriter& out) {
  out.PadTo(kDependencyColumn);
  switch (edge.kind) {
    case DependencyKind::kRegister:
      out << "## REGISTER dependency:  " << edge.name;
      break;
    case DependencyKind::kMemory:
      out << "## MEMORY dependency.";
      break;
    case DependencyKind::kResource:
      out << "## RESOURCE interference:  " << edge.name
          << " [ probability: " << edge.percent_of_iterations << "% ]";
      break;
  }
}

// The region once, with a line in the margin along the sequence. Where that
// crosses the loop's edge, the instruction at the far end is repeated.
void WriteSequence(const Report& report, const BottleneckAnalysis& analysis,
                   TextWriter& out) {
  constexpr std::string_view kOutside = "        ";
  constexpr std::string_view kLoopCarried = "\n |\n |    < loop carried > \n |";
  const size_t size = report.instructions.size();
  size_t next = 0;
  const auto row = [&](std::string_view margin, size_t index) {
    out << '\n' << margin << index << '.';
    out.PadTo(kInstructionColumn);
    out << report.instructions[index];
  };
  const auto rows_until = [&](std::string_view margin, size_t end) {
    for (; next < end; ++next) row(margin, next);
  };

  out << "\nCritical sequence based on the simulation:\n\n";
  out.PadTo(kInstructionColumn);
  out << "Instruction";
  out.PadTo(kDependencyColumn);
  out << "Dependency Information";
  const size_t first = analysis.critical_sequence.front().from % size;
  if (first >= analysis.critical_sequence.front().to % size) {
    row(" +----< ", first);
    out << kLoopCarried;
  } else {
    rows_until(kOutside, first);
    row(" +----< ", next++);
  }
  for (const CriticalEdge& edge : analysis.critical_sequence) {
    const size_t to = edge.to % size;
    rows_until(" |      ", next > to ? size : to);
    if (next != to) out << kLoopCarried;
    row(" +----> ", to);
    WriteCause(edge, out);
    ++next;
  }
  rows_until(kOutside, size);
  out << '\n';
}

}  // namespace

void WriteBottleneckAnalysis(const Report& report, TextWriter& out) {
  if (!report.bottleneck_analysis) return;
  const BottleneckAnalysis& analysis = *report.bottleneck_analysis;
  if (!analysis.has_bottlenecks) {
    out << "\n\nNo resource or data dependency bottlenecks discovered.\n";
    return;
  }
  WritePressure(analysis, out);
  if (!analysis.critical_sequence.empty()) WriteSequence(report, analysis, out);
}

}  // namespace mca
