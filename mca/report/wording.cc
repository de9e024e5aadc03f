#include "mca/report/wording.h"

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "mca/model/processor_model.h"
#include "mca/report/explanation.h"

namespace mca {

std::string CpuAndSource(const ProcessorModel& model) {
  return absl::StrFormat("%s (%s model)", model.name, model.source);
}

// Halves go up, as in the other views.
std::string CyclesText(double cycles, bool is_exact) {
  return absl::StrFormat("%s%.2f", is_exact ? "" : "~",
                         std::round(cycles * 100) / 100);
}

std::string CausesOf(const Verdict& verdict) {
  static constexpr std::string_view kPhrases[] = {
      "execution units", "a register dependency", "a memory dependency",
      "dispatch",        "the front end",         "the instruction window"};
  std::vector<Bottleneck> kinds = verdict.Ties();
  kinds.insert(kinds.begin(), verdict.bottleneck);
  std::string causes;
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (i != 0) causes += i + 1 == kinds.size() ? " and " : ", ";
    causes += kPhrases[static_cast<size_t>(kinds[i])];
  }
  return causes;
}

std::string_view SubjectOf(std::string_view note) {
  return note.substr(0, note.find(':'));
}

std::string LossText(const Verdict& verdict) {
  return absl::StrFormat(
      "Ops that get in each other's way add %s cycles to that.",
      CyclesText(verdict.lost_cycles));
}

std::string GainText(const Experiment& experiment) {
  return experiment.speedup == 1 ? "no gain"
                                 : absl::StrFormat("%.2fx", experiment.speedup);
}

std::string TrendText(const Change& change) {
  return change.percent && change.trend != Trend::kSame
             ? absl::StrFormat("%+.0f%%", *change.percent)
             : std::string(NameOf(change.trend));
}

std::string MeasurementText(const Measurement& measurement) {
  return absl::StrFormat(
      "Measured on this machine: %s cycles per iteration, with a spread of "
      "%.1f%%.",
      CyclesText(measurement.cycles), 100 * measurement.spread);
}

std::string ChangeText(const Change& change) {
  if (!change.before) return "The baseline has no such region.";
  return absl::StrFormat("In the baseline: %s cycles, %s (%s).",
                         CyclesText(change.before->cycles_per_iteration),
                         NameOf(change.before->bottleneck), TrendText(change));
}

}  // namespace mca
