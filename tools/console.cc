#include "tools/console.h"

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"
#include "tools/flags.h"

namespace mca {
namespace {

std::unique_ptr<ReportSink> MakeRenderer(const Command& command,
                                         llvm::raw_ostream& out) {
  const Format format = command.format;
  if (format == Format::kJson) return MakeJsonRenderer(out);
  if (format == Format::kCsv) return MakeCsvRenderer(out);
  if (format == Format::kHtml) return MakeHtmlRenderer(out);
  if (format == Format::kModel) return MakeModelRenderer(out);
  return command.has_colours.value_or(HasColours(out))
             ? MakeColouredTextRenderer(out)
             : MakeTextRenderer(out);
}

}  // namespace

void PrintError(std::string_view message) {
  llvm::WithColor::error() << WithoutControls(message, "\t\n") << '\n';
}

void PrintError(const absl::Status& status) {
  PrintError(std::string(status.message()));
}

bool HasColours(const llvm::raw_ostream& out) {
  const char* refusal = std::getenv("NO_COLOR");
  return (refusal == nullptr || *refusal == '\0') && out.has_colors();
}

void ProgressLine::Show(std::string_view subject, double fraction) {
  if (!is_terminal_ || Clock::now() < next_) return;
  next_ = Clock::now() + std::chrono::milliseconds(200);
  Clear();
  llvm::errs() << WithoutControls(subject) << ": "
               << static_cast<int>(fraction * 100) << '%';
  is_shown_ = true;
}

void ProgressLine::Clear() {
  if (std::exchange(is_shown_, false)) llvm::errs() << "\r\x1b[K";
}

Console::Console(const Command& command, llvm::raw_ostream& out)
    : renderer_(MakeRenderer(command, out)),
      max_cycles_(command.max_cycles),
      max_slowdown_(command.max_slowdown),
      shares_terminal_(out.is_displayed()) {}

void Console::End() {
  progress_.Clear();
  renderer_->End();
}

void Console::Add(const Report& report) {
  if (shares_terminal_ || !report.status.ok()) progress_.Clear();
  if (!report.status.ok()) {
    PrintError(report.status);
    has_printed_errors_ = true;
  }
  if (max_cycles_ && report.verdict &&
      report.verdict->cycles_per_iteration > *max_cycles_) {
    breaches_.push_back(
        absl::StrFormat("%s takes %g cycles on %s, and -max-cycles is %g",
                        PlaceOf(report), report.verdict->cycles_per_iteration,
                        report.model->name, *max_cycles_));
  }
  if (max_slowdown_ && report.change &&
      report.change->trend == Trend::kSlower &&
      report.change->percent.value_or(HUGE_VAL) > *max_slowdown_) {
    breaches_.push_back(absl::StrFormat(
        "%s is %.0f%% slower on %s, and -max-slowdown is %g", PlaceOf(report),
        report.change->percent.value_or(HUGE_VAL), report.model->name,
        *max_slowdown_));
  }
  renderer_->Add(report);
}

void Console::Warn(std::string_view message) {
  progress_.Clear();
  llvm::WithColor::warning() << WithoutControls(message, "\t\n") << '\n';
}

ExitStatus Console::Conclude(const absl::Status& status) const {
  for (const std::string& breach : breaches_) PrintError(breach);
  if (status.ok()) return breaches_.empty() ? kSuccess : kTooSlow;
  if (!has_printed_errors_) PrintError(status);
  return kFailure;
}

}  // namespace mca
