// What a simulation yields.

#ifndef MCA_SIM_STATISTICS_H_
#define MCA_SIM_STATISTICS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "mca/builder/block.h"
#include "mca/model/observations.h"
#include "mca/model/processor_model.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"

namespace mca {

struct HardwareTotals {
  std::array<uint64_t, kNumStalls> stalls = {};
  Histogram dispatched_uops;
  Histogram issued_uops;
  Histogram retired_instructions;
  // Sums, over all cycles, of the entries in use.
  std::array<uint64_t, kMaxResources> buffer_entries = {};  // By resource bit.
  uint64_t reorder_entries = 0;
  std::array<RegisterFileTotals, kMaxRegisterFiles> register_files;
};

struct HardwarePeaks {
  std::array<int32_t, kMaxResources> buffer_entries = {};
  int64_t reorder_entries = 0;
  RegisterCounts registers = {};
  RegisterCounts eliminated_moves = {};  // In one cycle.
};

// One way in which an instruction was seen to delay another.
struct ObservedDependency {
  uint32_t from = 0;
  uint32_t to = 0;
  DependencyKind kind = DependencyKind::kRegister;
  uint64_t what = 0;  // The register, or a mask with the resource's bit.
  uint64_t cost = 0;
  uint64_t count = 0;
};

// Cycles in which the back end's pressure grew, by cause.
struct PressureTotals {
  uint64_t any = 0;
  uint64_t resources = 0;
  uint64_t data = 0;
  uint64_t registers = 0;
  uint64_t memory = 0;
  std::array<uint64_t, kMaxResources> by_resource = {};
  uint64_t stalled_cycles = 0;
  // In order of first occurrence.
  std::vector<ObservedDependency> dependencies;
};

// Everything that grows by the same amount in each period of a steady state.
struct Totals {
  uint64_t cycles = 0;
  // The cycles that instruction i held unit u, at i * number of units + u.
  std::vector<uint64_t> unit_cycles;
  std::optional<HardwareTotals> hardware;
  std::optional<PressureTotals> pressure;

  // Adds `other` `times` times, modulo 2^64, so -1 subtracts. It must be from
  // this point of the same run or an earlier one.
  void Add(const Totals& other, int64_t times);
};

struct Statistics {
  Totals totals;
  HardwarePeaks peaks;
  std::vector<TimelineEntry> timeline;
  // The ops that were not seen to retire in the first iteration.
  std::vector<uint32_t> unretired;
};

}  // namespace mca

#endif  // MCA_SIM_STATISTICS_H_
