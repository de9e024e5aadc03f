// The sections of the text report. All but the verdict have llvm-mca's layout,
// byte for byte. Each writes nothing if the report lacks it.

#ifndef MCA_REPORT_TEXT_SECTIONS_H_
#define MCA_REPORT_TEXT_SECTIONS_H_

#include "mca/report/report.h"
#include "mca/report/text/style.h"
#include "mca/report/text_writer.h"
#include "mca/report/views.h"

namespace mca {

void WriteVerdict(const Report& report, Painter paint, TextWriter& out);
void WriteSummary(const Report& report, TextWriter& out);
void WriteBottleneckAnalysis(const Report& report, TextWriter& out);
void WriteInstructionInfo(const Report& report, const Views& views,
                          Painter paint, TextWriter& out);
void WriteStatistics(const Report& report, TextWriter& out);
void WriteResourcePressure(const Report& report, TextWriter& out);
void WriteTimeline(const Report& report, TextWriter& out);

// `part` in percent of `whole`.
template <typename Part, typename Whole>
double Percent(Part part, Whole whole) {
  return static_cast<double>(part) / static_cast<double>(whole) * 100;
}

}  // namespace mca

#endif  // MCA_REPORT_TEXT_SECTIONS_H_
