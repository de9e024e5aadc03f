#ifndef MCA_SIM_SCHEDULER_BUFFERS_H_
#define MCA_SIM_SCHEDULER_BUFFERS_H_

#include <array>
#include <cstdint>

#include "mca/model/bits.h"
#include "mca/model/processor_model.h"
#include "mca/model/resource_layout.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"

namespace mca {

// The queues in front of the units. An op has one entry in each of its buffers
// from dispatch to issue. Masks are of resource bits.
class SchedulerBuffers {
 public:
  explicit SchedulerBuffers(const ResourceLayout& layout) : layout_(layout) {
    for (int bit = 0; bit < layout.size(); ++bit) {
      room_[bit] = layout[bit].resource->buffer_size;
    }
  }

  Stalls Check(uint64_t buffers) const {
    if ((buffers & (claimed_ | full_)) == 0) return 0;
    return StallBit((buffers & claimed_) != 0 ? Stall::kBusyUnit
                                              : Stall::kSchedulerFull);
  }

  void Reserve(uint64_t buffers) {
    claimed_ |= buffers & layout_.dispatch_hazards();
    for (const int bit : Bits(buffers)) {
      full_ |= static_cast<uint64_t>(--room_[bit] == 0) << bit;
    }
  }

  void Release(uint64_t buffers) {
    full_ &= ~buffers;
    for (const int bit : Bits(buffers)) ++room_[bit];
  }

  // A resource without a buffer stays claimed until its unit is free again.
  void NoteFreed(uint64_t resources) { claimed_ &= ~resources; }

  bool has_claims() const { return claimed_ != 0; }

  // The entries in use follow from the ops in flight.
  void AddTo(StateKey& key) const { key.Add(claimed_); }

 private:
  const ResourceLayout& layout_;
  uint64_t full_ = 0;
  uint64_t claimed_ = 0;
  std::array<int32_t, kMaxResources> room_;
};

}  // namespace mca

#endif  // MCA_SIM_SCHEDULER_BUFFERS_H_
