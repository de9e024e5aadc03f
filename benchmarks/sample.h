// The code that the benchmarks run, at each step on its way to a Block.

#ifndef BENCHMARKS_SAMPLE_H_
#define BENCHMARKS_SAMPLE_H_

#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "benchmark/benchmark.h"
#include "mca/builder/block.h"
#include "mca/builder/instr_builder.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/describer.h"
#include "mca/input/function_filter.h"
#include "mca/input/program.h"
#include "mca/model/instruction.h"
#include "mca/options.h"

namespace mca {

inline void CheckOk(const absl::Status& status) {
  if (status.ok()) return;
  std::cerr << status << '\n';
  std::exit(EXIT_FAILURE);
}

template <typename T>
T Checked(absl::StatusOr<T> value) {
  CheckOk(value.status());
  return *std::move(value);
}

// An x86 loop with loads, stores, integer and vector work, `copies` times over.
struct Sample {
  explicit Sample(std::string_view cpu_name = "skylake", int copies = 1,
                  Options rules = LlvmMcaOptions());

  std::unique_ptr<Program> Parse() const;
  std::string MachineCode() const;

  Options options;
  FunctionFilter filter;
  std::string text;
  Cpu cpu;
  Describer describer;
  std::vector<Instruction> instructions;
  InstrBuilder builder;
  Block block;
};

// Reports the time for one of the `count` instructions of each iteration.
inline void ReportPerInstruction(benchmark::State& state, size_t count) {
  state.counters["per_instruction"] =
      benchmark::Counter(static_cast<double>(count),
                         benchmark::Counter::kIsIterationInvariantRate |
                             benchmark::Counter::kInvert);
}

}  // namespace mca

#endif  // BENCHMARKS_SAMPLE_H_
