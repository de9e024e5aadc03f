#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/report/explanation.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"

namespace mca {
namespace {

class CsvRenderer : public ReportSink {
 public:
  explicit CsvRenderer(llvm::raw_ostream& out) : out_(out) {}

  void Begin(const RunInfo& run) override {
    run_ = &run;
    out_ << "file,function,region,cpu,model,instructions,cycles_per_iteration,"
            "exact,bottleneck,detail,error,source,notes,ties";
    if (run.has_measurements)
      out_ << ",measured_cycles,measured_spread_percent";
    if (run.baseline) out_ << ",baseline_cycles,change_percent,trend";
    if (run.views.what_if) out_ << ",best_change,best_cycles,advice";
    out_ << '\n';
  }

  void Add(const Report& report) override {
    for (const std::string_view text :
         {std::string_view(report.file), std::string_view(report.function),
          std::string_view(report.region), report.model->name,
          report.model->source}) {
      WriteText(text);
      out_ << ',';
    }
    out_ << report.instructions.size() << ',';
    if (const auto& verdict = report.verdict) {
      out_ << absl::StrFormat("%.4f,", verdict->cycles_per_iteration)
           << (verdict->is_exact ? "true," : "false,")
           << NameOf(verdict->bottleneck) << ',';
      WriteText(verdict->detail);
    } else {
      out_ << ",,,";
    }
    out_ << ',';
    WriteText(std::string(report.status.message()));
    out_ << ',';
    WriteText(report.source);
    out_ << ',';
    WriteText(absl::StrJoin(report.notes, "; "));
    out_ << ',';
    if (report.verdict) WriteTies(*report.verdict);
    if (run_->has_measurements) WriteMeasurement(report.measurement);
    if (run_->baseline) WriteChange(report.change);
    if (run_->views.what_if) WriteWhatIf(report.what_if.value_or(WhatIf()));
    out_ << '\n';
  }

 private:
  void WriteTies(const Verdict& verdict) {
    llvm::ListSeparator separator(" ");
    for (const Bottleneck kind : verdict.Ties())
      out_ << separator << NameOf(kind);
  }

  void WriteMeasurement(const std::optional<Measurement>& measurement) {
    out_ << (measurement ? absl::StrFormat(",%.4f,%.1f", measurement->cycles,
                                           100 * measurement->spread)
                         : ",,");
  }

  void WriteChange(const std::optional<Change>& change) {
    out_ << ',';
    if (change && change->before) {
      out_ << absl::StrFormat("%.4f", change->before->cycles_per_iteration);
    }
    out_ << ',';
    if (change && change->percent) {
      out_ << absl::StrFormat("%.2f", *change->percent);
    }
    out_ << ',' << (change ? NameOf(change->trend) : "");
  }

  void WriteWhatIf(const WhatIf& what_if) {
    out_ << ',';
    if (!what_if.experiments.empty() && what_if.experiments[0].speedup > 1) {
      WriteText(what_if.experiments[0].change);
      out_ << absl::StrFormat(",%.4f,",
                              what_if.experiments[0].cycles_per_iteration);
    } else {
      out_ << ",,";
    }
    WriteText(absl::StrJoin(
        what_if.advice, " ",
        [](std::string* out, const Advice& advice) { *out += advice.text; }));
  }

  // The apostrophe keeps a spreadsheet from reading the text as a formula.
  void WriteText(llvm::StringRef text) {
    const bool is_formula =
        text.ltrim().take_front().find_first_of("=+-@") == 0;
    const bool needs_quotes = llvm::any_of(text, [](unsigned char byte) {
      return byte == ',' || byte == ';' || byte == '"' || byte < ' ';
    });
    if (needs_quotes) out_ << '"';
    if (is_formula) out_ << '\'';
    for (size_t quote; (quote = text.find('"')) != llvm::StringRef::npos;
         text = text.drop_front(quote + 1)) {
      out_ << text.take_front(quote + 1) << '"';
    }
    out_ << text;
    if (needs_quotes) out_ << '"';
  }

  llvm::raw_ostream& out_;
  const RunInfo* run_ = nullptr;
};

}  // namespace

std::unique_ptr<ReportSink> MakeCsvRenderer(llvm::raw_ostream& out) {
  return std::make_unique<CsvRenderer>(out);
}

}  // namespace mca
