// What the simulator sees and a report shows, in the same form.

#ifndef MCA_MODEL_OBSERVATIONS_H_
#define MCA_MODEL_OBSERVATIONS_H_

#include <cstdint>
#include <vector>

namespace mca {

// Times are absolute, so that nothing has to count down.
using Cycle = int64_t;

// By a count, the number of cycles that had it.
using Histogram = std::vector<uint64_t>;

struct RegisterFileTotals {
  uint64_t mappings = 0;
  uint64_t moves = 0;
  uint64_t eliminated_moves = 0;
  uint64_t zero_moves = 0;
};

enum class DependencyKind : uint8_t { kRegister = 1, kMemory, kResource };

struct TimelineEntry {
  Cycle dispatched = 0;
  Cycle fully_dispatched = 0;
  Cycle ready = 0;
  Cycle issued = 0;
  Cycle executed = 0;
  Cycle retired = 0;
  bool is_retired = false;
};

}  // namespace mca

#endif  // MCA_MODEL_OBSERVATIONS_H_
