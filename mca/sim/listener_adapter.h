#ifndef MCA_SIM_LISTENER_ADAPTER_H_
#define MCA_SIM_LISTENER_ADAPTER_H_

#include <cstdint>

#include "mca/builder/block.h"
#include "mca/model/bits.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"
#include "mca/sim/event_listener.h"
#include "mca/sim/events.h"

namespace mca {

inline InstructionRef RefOf(const Block& block, Sequence sequence,
                            const InstrDesc& desc) {
  return {static_cast<uint64_t>(sequence) / block.ops.size(), desc.instruction,
          static_cast<uint32_t>(&desc - block.ops.data())};
}

// The observer that passes the engine's events on to a user's EventListener.
class ListenerAdapter {
 public:
  ListenerAdapter(const Block& block, EventListener& listener)
      : block_(block), listener_(listener) {
    listener.OnSimulationBegin(*block.layout);
  }

  void On(const event::CycleBegan& event) { listener_.OnCycleBegin(event.now); }
  void On(const event::CyclesEnded& event) {
    listener_.OnCycleEnd(event.first);
  }
  void On(const event::Dispatched& event) { Pass(event, Stage::kDispatched); }
  void On(const event::BecamePending& event) { Pass(event, Stage::kPending); }
  void On(const event::BecameReady& event) { Pass(event, Stage::kReady); }
  void On(const event::Executed& event) { Pass(event, Stage::kExecuted); }
  void On(const event::Retired& event) { Pass(event, Stage::kRetired); }

  void On(const event::Queued& event) {
    if (event.desc.buffers != 0) {
      listener_.OnBuffersReserved(Ref(event), event.desc.buffers);
    }
  }

  void On(const event::Issued& event) {
    if (event.was_queued && event.desc.buffers != 0) {
      listener_.OnBuffersReleased(Ref(event), event.desc.buffers);
    }
    Pass(event, Stage::kIssued);
  }

  void On(const event::UnitTaken& event) {
    listener_.OnUnitTaken(Ref(event), event.unit, event.cycles);
  }

  void On(const event::UnitsFreed& event) {
    for (const int unit : Bits(event.units)) listener_.OnUnitFreed(unit);
  }

  void On(const event::Stalled& event) {
    for (const int stall : Bits(event.stalls)) {
      listener_.OnStall(Ref(event), static_cast<Stall>(stall));
    }
  }

 private:
  InstructionRef Ref(const event::Op& event) const {
    return RefOf(block_, event.sequence, event.desc);
  }
  void Pass(const event::Op& event, Stage stage) {
    listener_.OnStage(Ref(event), stage);
  }

  const Block& block_;
  EventListener& listener_;
};

}  // namespace mca

#endif  // MCA_SIM_LISTENER_ADAPTER_H_
