#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text_writer.h"

namespace mca {

void WriteSummary(const Report& report, TextWriter& out) {
  if (!report.summary) return;
  const Summary& summary = *report.summary;
  out << "Iterations:        " << summary.iterations
      << "\nInstructions:      " << summary.instructions
      << "\nTotal Cycles:      " << summary.cycles
      << "\nTotal uOps:        " << summary.uops
      << "\n\nDispatch Width:    " << summary.dispatch_width
      << "\nuOps Per Cycle:    " << Decimal{summary.uops_per_cycle}
      << "\nIPC:               " << Decimal{summary.instructions_per_cycle}
      << "\nBlock RThroughput: "
      << Decimal{summary.block_reciprocal_throughput, 1} << '\n';
}

}  // namespace mca
