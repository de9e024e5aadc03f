// Phrases that the text report and the page have in common.

#ifndef MCA_REPORT_WORDING_H_
#define MCA_REPORT_WORDING_H_

#include <string>
#include <string_view>

#include "mca/model/processor_model.h"
#include "mca/report/explanation.h"
#include "mca/report/report.h"

namespace mca {

// As in "znver5 (measured model)".
std::string CpuAndSource(const ProcessorModel& model);
// "4.00", or "~4.00" if it is approximate.
std::string CyclesText(double cycles, bool is_exact = true);
// As in "a register dependency and dispatch": each kind that binds.
std::string CausesOf(const Verdict& verdict);
// What one of Report::notes is about, in a word or two.
std::string_view SubjectOf(std::string_view note);
// A sentence on Verdict::lost_cycles.
std::string LossText(const Verdict& verdict);
// "2.00x" or "no gain".
std::string GainText(const Experiment& experiment);
// "-75%", "same", "new" or "gone".
std::string TrendText(const Change& change);
std::string MeasurementText(const Measurement& measurement);
// A sentence on what the region was in the baseline.
std::string ChangeText(const Change& change);

}  // namespace mca

#endif  // MCA_REPORT_WORDING_H_
