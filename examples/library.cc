// Prints a loop's verdict, and counts its dispatch stalls with a listener.

#include <cstdint>
#include <iostream>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mca/analyzer.h"
#include "mca/model/stall.h"
#include "mca/options.h"
#include "mca/report/report.h"
#include "mca/sim/event_listener.h"

namespace {

struct VerdictPrinter : mca::ReportSink {
  void Add(const mca::Report& report) override {
    if (!report.verdict) return;
    std::cout << report.verdict->cycles_per_iteration << " cycles, "
              << mca::NameOf(report.verdict->bottleneck) << '\n';
  }
};

struct StallCounter : mca::EventListener {
  void OnStall(mca::InstructionRef /*instruction*/,
               mca::Stall /*stall*/) override {
    ++stalls;
  }

  uint64_t stalls = 0;
};

}  // namespace

int main() {
  StallCounter counter;
  mca::Options options;
  options.cpu.name = "btver2";
  options.run.listener = &counter;
  const absl::StatusOr<mca::Analyzer> analyzer = mca::Analyzer::Create(options);

  VerdictPrinter printer;
  const absl::Status status =
      analyzer.ok() ? analyzer->Analyze({.bytes = "imul %rax, %rax"}, printer)
                    : analyzer.status();
  if (!status.ok()) {
    std::cerr << status << '\n';
    return 1;
  }
  std::cout << counter.stalls << " stalls\n";
}
