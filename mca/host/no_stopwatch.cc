#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mca/host/stopwatch.h"
#include "mca/region_timer.h"

namespace mca {

absl::StatusOr<std::unique_ptr<RegionTimer>> MakeStopwatch(Effort /*effort*/) {
  return absl::UnimplementedError("code can be timed only on x86-64 Linux");
}

}  // namespace mca
