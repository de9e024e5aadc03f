#ifndef MCA_SIM_SIMULATOR_H_
#define MCA_SIM_SIMULATOR_H_

#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "mca/builder/block.h"
#include "mca/model/stall.h"
#include "mca/sim/event_listener.h"
#include "mca/sim/statistics.h"

namespace mca {

// The most instructions that are simulated one by one, and that a timeline has.
inline constexpr uint64_t kMaxSimulatedInstructions = 1'000'000'000;
inline constexpr uint64_t kMaxTimelineEntries = 10'000'000;

struct SimulationOptions {
  uint64_t iterations = 100;
  // Skip whole periods once the state repeats. The result is the same.
  bool skips_periods = true;
  uint64_t timeline_iterations = 0;
  bool counts_hardware = false;
  bool tracks_pressure = false;
  EventListener* listener = nullptr;
};

// Runs a block that is not empty. Fails if an instruction can never issue, or
// if the work is above the limits.
absl::StatusOr<Statistics> Simulate(const Block& block,
                                    const SimulationOptions& options);

struct SteadyState {
  double cycles_per_iteration = 0;
  // Otherwise it is the slope over the second half of a bounded run.
  bool is_exact = false;
  // If asked for: the cycles of an iteration in which dispatch stalled.
  std::array<double, kNumStalls> stalls = {};
};

// The pace of a block once it has ramped up.
absl::StatusOr<SteadyState> FindSteadyState(const Block& block,
                                            bool counts_stalls = false);

}  // namespace mca

#endif  // MCA_SIM_SIMULATOR_H_
