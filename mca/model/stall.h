#ifndef MCA_MODEL_STALL_H_
#define MCA_MODEL_STALL_H_

#include <cstdint>

#include "mca/model/bits.h"

namespace mca {

// Why the next op could not enter the back end.
enum class Stall : uint8_t {
  kRegisters,  // No physical register or, in order, an input is not ready.
  kReorderBuffer,
  kSchedulerFull,
  kLoadQueue,
  kStoreQueue,
  kBusyUnit,  // A unit without a buffer is taken.
  kWaitCounter,
};
inline constexpr int kNumStalls = 7;

// A set of stalls, as for Bits.
using Stalls = uint64_t;

constexpr Stalls StallBit(Stall stall) { return Bit(static_cast<int>(stall)); }

}  // namespace mca

#endif  // MCA_MODEL_STALL_H_
