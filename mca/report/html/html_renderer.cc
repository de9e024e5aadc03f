// A section for each region is written as it comes. The table of all regions
// comes last, and the style sheet moves it to the top.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/report/explanation.h"
#include "mca/report/html/parts.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"
#include "mca/report/text_writer.h"
#include "mca/report/wording.h"

namespace mca {
namespace {

using html::Escape;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)";

// `value` is what the column is sorted by.
std::string NumberCell(double value, const std::string& text,
                       std::string_view style = "") {
  return absl::StrFormat(R"(<td class="number %s" data-value="%.4f">%s)", style,
                         value, text);
}

std::string ChangeCells(const Change& change) {
  const double before = change.before ? change.before->cycles_per_iteration : 0;
  return NumberCell(before, change.before ? CyclesText(before) : "") +
         NumberCell(change.percent.value_or(0), TrendText(change),
                    NameOf(change.trend));
}

class HtmlRenderer : public ReportSink {
 public:
  explicit HtmlRenderer(llvm::raw_ostream& out) : out_(out) {}

  void Begin(const RunInfo& run) override { run_ = &run; }

  void Add(const Report& report) override {
    if (reports_++ == 0) {
      out_ << kHead << "<title>" << Escape(report.file)
           << " - mca</title>\n<style>" << html::StyleSheet()
           << "</style>\n<body>\n";
    }
    AddRow(report);
    if (!run_->is_overview) WriteSection(report);
  }

  void End() override {
    if (reports_ > 1 || run_->is_overview) WriteOverview();
    out_ << R"(<div id="tip" hidden></div><script>)" << html::Script()
         << "</script>\n</html>\n";
    out_.Flush();
  }

 private:
  void WriteSection(const Report& report) {
    out_ << R"(<section id="region)" << reports_ << R"("><h2>)"
         << Escape(PlaceOf(report)) << R"(</h2><p class="faint">on )"
         << Escape(CpuAndSource(*report.model)) << '\n';
    if (!report.status.ok()) {
      out_ << R"(<p class="error">)"
           << Escape(std::string(report.status.message())) << '\n';
    }
    if (report.change) out_ << "<p>" << ChangeText(*report.change) << '\n';
    html::WriteVerdict(report, out_);
    html::WriteHeatMap(report, out_);
    html::WriteGraph(report, out_);
    html::WriteTimeline(report, out_);
    out_ << "</section>\n";
  }

  void AddRow(const Report& report) {
    const std::string title =
        Escape(run_->has_several_files ? PlaceOf(report) : TitleOf(report));
    rows_ += "<tr><td>";
    rows_ +=
        run_->is_overview
            ? title
            : absl::StrFormat(R"(<a href="#region%d">%s</a>)", reports_, title);
    for (const std::string& note : report.notes) {
      rows_ +=
          absl::StrFormat(R"( <span class="faint" data-tip="%s">[%s]</span>)",
                          Escape(note), Escape(SubjectOf(note)));
    }
    if (run_->models.size() > 1) rows_ += "<td>" + Escape(report.model->name);
    if (run_->baseline) {
      rows_ += report.change ? ChangeCells(*report.change) : "<td><td>";
    }
    if (run_->has_measurements) {
      rows_ += report.measurement
                   ? NumberCell(report.measurement->cycles,
                                CyclesText(report.measurement->cycles))
                   : "<td>";
    }
    if (!report.verdict) {
      rows_ += R"(<td><td><td class="error">)" +
               Escape(std::string(report.status.message())) + '\n';
      return;
    }
    const Verdict& verdict = *report.verdict;
    const size_t size = report.instructions.size();
    rows_ +=
        NumberCell(verdict.cycles_per_iteration,
                   CyclesText(verdict.cycles_per_iteration, verdict.is_exact));
    rows_ += NumberCell(static_cast<double>(size), std::to_string(size));
    rows_ += absl::StrFormat(R"(<td data-tip="%s">%s)", Escape(verdict.detail),
                             NameOf(verdict.bottleneck));
    rows_ += '\n';
  }

  void WriteOverview() {
    out_ << R"(<section id="overview"><h2>Cycles per iteration)";
    if (run_->models.size() == 1) {
      out_ << " on " << Escape(CpuAndSource(*run_->models[0]));
    }
    if (run_->baseline) out_ << ", against " << Escape(*run_->baseline);
    out_ << "</h2>";
    if (run_->is_overview) {
      out_ << R"(<p class="faint">For diagrams, choose fewer regions with )"
              "-function=REGEX.";
    }
    out_ << R"(<div class="scroll"><table><thead><tr>)";
    const auto head = [&](std::string_view title, bool is_number) {
      out_ << (is_number ? R"(<th class="number">)" : "<th>") << "<button>"
           << title << "</button>";
    };
    head("Region", false);
    if (run_->models.size() > 1) head("CPU", false);
    if (run_->baseline) {
      head("Before", true);
      head("Change", true);
    }
    if (run_->has_measurements) head("Measured", true);
    head("Cycles", true);
    head("Instructions", true);
    head("Bottleneck", false);
    out_ << "<tbody>\n" << rows_ << "</table></div></section>\n";
  }

  TextWriter out_;
  const RunInfo* run_ = nullptr;
  size_t reports_ = 0;
  std::string rows_;
};

}  // namespace

std::unique_ptr<ReportSink> MakeHtmlRenderer(llvm::raw_ostream& out) {
  return std::make_unique<HtmlRenderer>(out);
}

}  // namespace mca
