// The program that runs code on this machine, which mca never does.

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/cpu/cpu_options.h"
#include "mca/fit/calibration.h"
#include "mca/host/stopwatch.h"
#include "mca/region_timer.h"
#include "tools/console.h"
#include "tools/flags.h"
#include "tools/output_file.h"
#include "tools/run.h"

namespace mca {
namespace {

constexpr std::string_view kUsage = R"(Usage:
  mca-host measure [FLAGS] [FILE...]   mca's report, with each region also timed here
  mca-host calibrate -o MODEL.td       Learn a model of this machine, for -model-file

The flags are mca's; 'mca-host measure --help' lists them. For calibrate, -mcpu names
the model that gives what cannot be timed.
)";

ExitStatus Measure(Command command) {
  if (!command.options.views.verdict) {
    PrintError(
        "a measurement comes with the verdict, which these flags leave out");
    return kFailure;
  }
  const absl::StatusOr<std::unique_ptr<RegionTimer>> timer = MakeStopwatch({});
  if (!timer.ok()) {
    PrintError(timer.status());
    return kFailure;
  }
  command.options.timer = timer->get();
  return Run(std::move(command));
}

absl::StatusOr<Calibration> CalibrateHost(const CpuOptions& start) {
  const absl::StatusOr<std::unique_ptr<RegionTimer>> quick = MakeStopwatch(
      {.least_processes = 2, .most_processes = 8, .agreeing = 2, .rounds = 7});
  const absl::StatusOr<std::unique_ptr<RegionTimer>> careful =
      MakeStopwatch({.rounds = 15});
  if (!quick.ok() || !careful.ok())
    return quick.ok() ? careful.status() : quick.status();
  ProgressLine line;
  absl::StatusOr<Calibration> calibration = Calibrate(
      {.start = start}, **quick, **careful,
      [&](std::string_view stage, double done) { line.Show(stage, done); });
  line.Clear();
  return calibration;
}

ExitStatus WriteModel(const Command& command) {
  if (command.inputs != std::vector<std::string>{"-"} ||
      !command.model_file.empty() || command.is_comparison()) {
    PrintError(
        "calibrate takes no input, no -model-file and at most one -mcpu");
    return kFailure;
  }
  absl::StatusOr<Calibration> calibration;
  // A file that cannot be made is found out before the long wait.
  absl::Status status =
      WriteOutput(command.output, [&](llvm::raw_ostream& out) {
        calibration = CalibrateHost(command.options.cpu);
        if (calibration.ok()) out << calibration->model_file;
        return calibration.ok();
      });
  status.Update(calibration.status());
  if (!status.ok()) {
    PrintError(status);
    return kFailure;
  }
  llvm::errs() << absl::StrFormat(
      "Timed %d forms of instructions in %d loops.\n"
      "Mean error on %d mixed loops that were not fitted: %.1f%%, from "
      "%.1f%%.\n",
      calibration->timed_forms, calibration->timed_loops,
      calibration->checked_loops, 100 * calibration->error,
      100 * calibration->start_error);
  return kSuccess;
}

}  // namespace
}  // namespace mca

int main(int argc, char** argv) {
  if (!mca::StartProgram(argv[0])) return mca::kFailure;
  const std::string_view verb = argc > 1 ? argv[1] : "";
  if (verb == "measure" || verb == "calibrate") {
    argv[1] = argv[0];
    const mca::Command command = mca::ParseCommandLine(argc - 1, argv + 1);
    return verb == "measure" ? mca::Measure(command) : mca::WriteModel(command);
  }
  if (verb == "--version") mca::ParseCommandLine(argc, argv);
  const bool is_asked = verb == "--help" || verb == "-help" || verb == "-h";
  (is_asked ? llvm::outs() : llvm::errs()) << mca::kUsage;
  return is_asked ? mca::kSuccess : mca::kFailure;
}
