// The parts of the HTML page. Each writes nothing if the report lacks it.

#ifndef MCA_REPORT_HTML_PARTS_H_
#define MCA_REPORT_HTML_PARTS_H_

#include <string>
#include <string_view>

#include "mca/report/report.h"
#include "mca/report/text_writer.h"

namespace mca::html {

std::string_view StyleSheet();
std::string_view Script();

// Any bytes as text, for an element or a quoted attribute.
std::string Escape(std::string_view text);

void WriteVerdict(const Report& report, TextWriter& out);
void WriteHeatMap(const Report& report, TextWriter& out);
void WriteGraph(const Report& report, TextWriter& out);
void WriteTimeline(const Report& report, TextWriter& out);

}  // namespace mca::html

#endif  // MCA_REPORT_HTML_PARTS_H_
