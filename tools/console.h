#ifndef TOOLS_CONSOLE_H_
#define TOOLS_CONSOLE_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/report/report.h"
#include "tools/flags.h"

namespace mca {

enum ExitStatus : uint8_t { kSuccess, kFailure, kTooSlow };

void PrintError(std::string_view message);
void PrintError(const absl::Status& status);
bool HasColours(const llvm::raw_ostream& out);

// A line on the terminal that says how far a long run has come.
class ProgressLine {
 public:
  void Show(std::string_view subject, double fraction);
  void Clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool is_terminal_ = llvm::errs().is_displayed();
  bool is_shown_ = false;
  Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
};

// Renders reports, and puts what went wrong on standard error.
class Console : public ReportSink {
 public:
  Console(const Command& command, llvm::raw_ostream& out);

  void Begin(const RunInfo& run) override { renderer_->Begin(run); }
  void End() override;
  void Progress(std::string_view file, double fraction) override {
    progress_.Show(file, fraction);
  }
  void Add(const Report& report) override;
  void Warn(std::string_view message) override;

  // Says what is left to say about a run that ended with `status`.
  ExitStatus Conclude(const absl::Status& status) const;

 private:
  std::unique_ptr<ReportSink> renderer_;
  std::optional<double> max_cycles_;
  std::optional<double> max_slowdown_;
  std::vector<std::string> breaches_;
  ProgressLine progress_;
  bool shares_terminal_;
  bool has_printed_errors_ = false;
};

}  // namespace mca

#endif  // TOOLS_CONSOLE_H_
