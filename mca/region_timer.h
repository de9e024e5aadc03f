#ifndef MCA_REGION_TIMER_H_
#define MCA_REGION_TIMER_H_

#include <span>

#include "absl/status/statusor.h"
#include "mca/report/report.h"

namespace mca {

struct MachineInstruction;
class Target;

// What finds the cycles that code really takes. This library has none: it never
// runs its input.
class RegionTimer {
 public:
  virtual ~RegionTimer() = default;

  // The error says why there is no figure.
  virtual absl::StatusOr<Measurement> Time(
      std::span<const MachineInstruction> region, const Target& target) = 0;
};

}  // namespace mca

#endif  // MCA_REGION_TIMER_H_
