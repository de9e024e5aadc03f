#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "mca/report/explanation.h"
#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text/style.h"
#include "mca/report/text_writer.h"
#include "mca/report/wording.h"

namespace mca {
namespace {

void WriteCauses(const Verdict& verdict, Painter paint, TextWriter& out) {
  out << (verdict.is_exact ? "" : "About ")
      << paint(Style::kStrong, CyclesText(verdict.cycles_per_iteration) +
                                   " cycles per iteration")
      << ", limited by " << paint(Style::kCause, CausesOf(verdict)) << ":\n    "
      << paint(Style::kPlain, verdict.detail) << '\n';
  std::string others;
  for (const Bound& bound : verdict.bounds) {
    if (!bound.binds) {
      others += others.empty() ? "Other bounds: " : ", ";
      others += bound.label + ' ' + CyclesText(bound.cycles);
    } else if (&bound != verdict.bounds.data()) {
      out << "    " << paint(Style::kPlain, bound.detail) << '\n';
    }
  }
  if (verdict.lost_cycles != 0) out << LossText(verdict) << '\n';
  if (!others.empty()) out << others << '\n';
}

void WriteWhatIf(const WhatIf& what_if, Painter paint, TextWriter& out) {
  out << "\n   Cycles     Gain  What if\n";
  for (const Experiment& experiment : what_if.experiments) {
    out << paint(experiment.speedup == 1 ? Style::kFaint : Style::kGood,
                 absl::StrFormat("%9s  %7s  %s",
                                 CyclesText(experiment.cycles_per_iteration,
                                            experiment.is_exact),
                                 GainText(experiment), experiment.change))
        << '\n';
  }
  if (!what_if.advice.empty()) out << '\n';
  for (const Advice& advice : what_if.advice) {
    out << paint(Style::kStrong, "Advice:") << ' '
        << paint(Style::kPlain, advice.text) << '\n';
  }
}

}  // namespace

void WriteVerdict(const Report& report, Painter paint, TextWriter& out) {
  if (!report.verdict && !report.change) return;
  out << paint(Style::kStrong, PlaceOf(report)) << ", on "
      << CpuAndSource(*report.model) << "\n\n";
  if (report.verdict) WriteCauses(*report.verdict, paint, out);
  if (report.measurement)
    out << paint(Style::kStrong, MeasurementText(*report.measurement)) << '\n';
  if (report.change) out << ChangeText(*report.change) << '\n';
  for (const std::string& note : report.notes) {
    out << "Note: " << paint(Style::kPlain, note) << '\n';
  }
  if (report.what_if) WriteWhatIf(*report.what_if, paint, out);
  if (report.summary) out << '\n';
}

}  // namespace mca
