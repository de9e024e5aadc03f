#include "mca/report/text/overview.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_format.h"
#include "llvm/ADT/StringExtras.h"
#include "mca/model/processor_model.h"
#include "mca/report/explanation.h"
#include "mca/report/report.h"
#include "mca/report/text/style.h"
#include "mca/report/text_writer.h"
#include "mca/report/wording.h"

namespace mca {
namespace {

std::string Cells(std::string_view cycles, std::string_view instructions,
                  std::string_view bottleneck) {
  return absl::StrFormat("%9s  %6s  %-19s  ", cycles, instructions, bottleneck);
}

Style StyleOf(Trend trend) {
  if (trend == Trend::kFaster) return Style::kGood;
  return trend == Trend::kSlower ? Style::kBad : Style::kPlain;
}

}  // namespace

TextOverview::TextOverview(const RunInfo& run, Painter paint, TextWriter& out)
    : run_(run), paint_(paint), out_(out) {
  const std::string columns = (run.baseline ? "   Before  Change" : "") +
                              Cells("Cycles", "Instrs", "Bottleneck");
  std::string title = "Cycles per iteration";
  if (run.models.size() == 1) title += " on " + CpuAndSource(*run.models[0]);
  if (run.baseline) title += ", against " + *run.baseline;
  out << paint(Style::kStrong, title) << "\n\n";
  std::string cpus;
  std::string head;
  for (const ProcessorModel* model : run.models) {
    cpus =
        absl::StrFormat("%-*s   %s", head.size(), cpus, CpuAndSource(*model));
    head += columns;
  }
  if (run.models.size() > 1) out << paint(Style::kStrong, cpus) << '\n';
  out << head << (run.has_measurements ? "Measured  " : "") << "Region\n";
}

void TextOverview::Add(const Report& report) {
  if (run_.baseline) WriteChange(report);
  WriteCells(report);
  for (const std::string& note : report.notes) {
    const std::string_view subject = SubjectOf(note);
    auto found = std::ranges::find(notes_, subject, &Note::subject);
    if (found == notes_.end())
      found = notes_.insert(found, {std::string(subject)});
    found->cpus.emplace_back(report.model->name);
  }
  if (++reports_ % run_.models.size() == 0) EndRow(report);
}

void TextOverview::WriteChange(const Report& report) {
  if (!report.change) {
    out_ << absl::StrFormat("%9s%8s", "-", "-");
    return;
  }
  const Change& change = *report.change;
  ++trends_[static_cast<size_t>(change.trend)];
  out_ << absl::StrFormat("%9s",
                          change.before
                              ? CyclesText(change.before->cycles_per_iteration)
                              : "-")
       << paint_(StyleOf(change.trend),
                 absl::StrFormat("%8s", TrendText(change)));
}

void TextOverview::WriteCells(const Report& report) {
  if (const auto& verdict = report.verdict) {
    out_ << Cells(CyclesText(verdict->cycles_per_iteration, verdict->is_exact),
                  std::to_string(report.instructions.size()),
                  NameOf(verdict->bottleneck));
  } else if (report.status.ok()) {
    out_ << Cells("-", "-", "-");
  } else {
    out_ << paint_(Style::kBad, Cells("-", "-", "error"));
  }
}

void TextOverview::EndRow(const Report& report) {
  if (run_.has_measurements) {
    out_ << absl::StrFormat(
        "%8s  ",
        report.measurement ? CyclesText(report.measurement->cycles) : "-");
  }
  out_ << paint_(Style::kPlain,
                 run_.has_several_files ? PlaceOf(report) : TitleOf(report));
  std::string remarks;
  const auto remark = [&](std::string_view text) {
    remarks.append(remarks.empty() ? "  [" : "; ").append(text);
  };
  if (run_.models.size() == 1 && report.change && report.change->before) {
    const Change::Before& before = *report.change->before;
    if (report.verdict && before.bottleneck != report.verdict->bottleneck) {
      remark(absl::StrFormat("was %s", NameOf(before.bottleneck)));
    }
    if (before.instructions != report.instructions.size()) {
      remark(absl::StrFormat("had %d instrs", before.instructions));
    }
  }
  for (const Note& note : std::exchange(notes_, {})) {
    remark(note.cpus.size() == run_.models.size()
               ? note.subject
               : note.subject + " on " + llvm::join(note.cpus, ", "));
  }
  if (!remarks.empty()) out_ << paint_(Style::kFaint, remarks + ']');
  out_ << '\n';
}

void TextOverview::End() {
  out_ << '\n';
  if (run_.baseline) {
    for (size_t i = 0; i < kNumTrends; ++i) {
      out_ << trends_[i] << ' ' << NameOf(static_cast<Trend>(i))
           << (i + 1 == kNumTrends ? ".\n" : ", ");
    }
  }
  if (run_.baseline || run_.models.size() > 1) {
    out_ << "For full reports, ask for a view, such as -summary-view or "
            "-what-if.\n";
    return;
  }
  out_ << reports_
       << " regions. For full reports, choose with -function=REGEX or "
          "-at=PLACE, "
          "or ask\nfor a view, such as -summary-view or -what-if. "
          "-regions=all-loops adds outer loops.\n";
}

}  // namespace mca
