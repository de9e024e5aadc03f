// The program that runs code on this machine, which mca never does.

#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/host/stopwatch.h"
#include "mca/region_timer.h"
#include "tools/console.h"
#include "tools/flags.h"
#include "tools/run.h"

namespace mca {
namespace {

constexpr std::string_view kUsage = R"(Usage:
  mca-host measure [FLAGS] [FILE...]   mca's report, with each region also timed here

The flags are mca's; 'mca-host measure --help' lists them.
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

}  // namespace
}  // namespace mca

int main(int argc, char** argv) {
  if (!mca::StartProgram(argv[0])) return mca::kFailure;
  const std::string_view verb = argc > 1 ? argv[1] : "";
  if (verb == "measure") {
    argv[1] = argv[0];
    return mca::Measure(mca::ParseCommandLine(argc - 1, argv + 1));
  }
  if (verb == "--version") mca::ParseCommandLine(argc, argv);
  const bool is_asked = verb == "--help" || verb == "-help" || verb == "-h";
  (is_asked ? llvm::outs() : llvm::errs()) << mca::kUsage;
  return is_asked ? mca::kSuccess : mca::kFailure;
}
