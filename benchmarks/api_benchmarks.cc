// Whole calls of the public API, as a superoptimiser or a server makes them.

#include <string>

#include "benchmark/benchmark.h"
#include "benchmarks/sample.h"
#include "llvm/ADT/StringExtras.h"
#include "mca/analyzer.h"
#include "mca/input/input_options.h"
#include "mca/options.h"
#include "mca/report/report.h"
#include "mca/report/views.h"

namespace mca {
namespace {

constexpr int kLargeCopies = 1024;

struct Discard : ReportSink {
  void Add(const Report& report) override { benchmark::DoNotOptimize(&report); }
};

// The benchmark's argument is the number of copies of the sample in the block.
void Analyze(benchmark::State& state, InputFormat format, Views views,
             const Options& rules = {}) {
  const Sample sample("skylake", static_cast<int>(state.range()), rules);
  const std::string code = sample.MachineCode();
  std::string bytes = sample.text;
  if (format == InputFormat::kRaw) bytes = code;
  if (format == InputFormat::kHex) bytes = llvm::toHex(code);
  Options options = sample.options;
  options.input.format = format;
  options.views = views;
  const Analyzer analyzer = Checked(Analyzer::Create(options));
  Discard sink;
  for (auto _ : state) CheckOk(analyzer.Analyze({.bytes = bytes}, sink));
  ReportPerInstruction(state, sample.instructions.size());
}

void SmallAndLarge(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1)->Arg(kLargeCopies);
}

BENCHMARK_CAPTURE(Analyze, raw, InputFormat::kRaw, kVerdictOnly)
    ->Apply(SmallAndLarge);
BENCHMARK_CAPTURE(Analyze, hex, InputFormat::kHex, kVerdictOnly)
    ->Apply(SmallAndLarge);
BENCHMARK_CAPTURE(Analyze, assembly, InputFormat::kAssembly, kVerdictOnly)
    ->Apply(SmallAndLarge);
BENCHMARK_CAPTURE(Analyze, usual_views, InputFormat::kRaw, Views())
    ->Apply(SmallAndLarge);
BENCHMARK_CAPTURE(Analyze, what_if, InputFormat::kRaw, Views{.what_if = true})
    ->Apply(SmallAndLarge);
BENCHMARK_CAPTURE(Analyze, llvm_compat, InputFormat::kAssembly,
                  LlvmMcaOptions().views, LlvmMcaOptions())
    ->Apply(SmallAndLarge);

}  // namespace
}  // namespace mca
