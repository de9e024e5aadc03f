#include <cstddef>
#include <memory>
#include <optional>

#include "llvm/Support/raw_ostream.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"
#include "mca/report/text/overview.h"
#include "mca/report/text/sections.h"
#include "mca/report/text/style.h"
#include "mca/report/text_writer.h"

namespace mca {
namespace {

class TextRenderer : public ReportSink {
 public:
  TextRenderer(llvm::raw_ostream& out, bool has_colours)
      : out_(out), paint_(has_colours) {}

  void Begin(const RunInfo& run) override {
    run_ = &run;
    if (run.is_overview) overview_.emplace(run, paint_, out_);
  }

  void Add(const Report& report) override {
    if (overview_) return overview_->Add(report);
    if (!report.status.ok()) return;
    if (report.is_marked) {
      out_ << "\n[" << regions_ << "] Code Region";
      if (!report.region.empty()) out_ << " - " << report.region;
      out_ << "\n\n";
    } else if (regions_ != 0) {
      out_ << "\n\n";
    }
    if (run_->has_several_files && !run_->views.verdict &&
        TitleOf(report) != report.file) {
      out_ << report.file << ":\n";
    }
    ++regions_;
    WriteVerdict(report, paint_, out_);
    WriteSummary(report, out_);
    WriteBottleneckAnalysis(report, out_);
    WriteInstructionInfo(report, run_->views, paint_, out_);
    WriteStatistics(report, out_);
    WriteResourcePressure(report, out_);
    WriteTimeline(report, out_);
  }

  void End() override {
    if (overview_) overview_->End();
    out_.Flush();
  }

 private:
  TextWriter out_;
  Painter paint_;
  std::optional<TextOverview> overview_;
  const RunInfo* run_ = nullptr;
  size_t regions_ = 0;
};

}  // namespace

std::unique_ptr<ReportSink> MakeTextRenderer(llvm::raw_ostream& out) {
  return std::make_unique<TextRenderer>(out, /*has_colours=*/false);
}

std::unique_ptr<ReportSink> MakeColouredTextRenderer(llvm::raw_ostream& out) {
  return std::make_unique<TextRenderer>(out, /*has_colours=*/true);
}

}  // namespace mca
