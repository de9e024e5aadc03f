#ifndef MCA_HOST_STOPWATCH_H_
#define MCA_HOST_STOPWATCH_H_

#include <memory>

#include "absl/status/statusor.h"
#include "mca/region_timer.h"

namespace mca {

// A loop can settle in a slower state for the life of a process. So its figure
// is the lowest of several processes, once enough of them agree on that.
struct Effort {
  int least_processes = 6;
  int most_processes = 32;
  int agreeing = 3;
  int rounds = 31;  // In each.
};

// Times code on this machine, or fails unless that runs x86-64 Linux. The timer
// forks, so no other thread may be at work meanwhile.
absl::StatusOr<std::unique_ptr<RegionTimer>> MakeStopwatch(Effort effort);

}  // namespace mca

#endif  // MCA_HOST_STOPWATCH_H_
