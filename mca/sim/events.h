// What the engines tell their observers. An observer is a class with an On()
// for each event that it wants; an event that none wants compiles to nothing.

#ifndef MCA_SIM_EVENTS_H_
#define MCA_SIM_EVENTS_H_

#include <cstdint>
#include <tuple>

#include "mca/builder/block.h"
#include "mca/model/registers.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"
#include "mca/sim/rename_table.h"

namespace mca {

class ExecutionUnits;
class OpWindow;
class ReadyQueue;
class TimingWheel;

namespace event {

struct Op {
  Sequence sequence;
  const InstrDesc& desc;
  Cycle now;
};

struct CycleBegan {
  Cycle now;
};

// `count` cycles in which the same happened: more than one only if idle.
struct CyclesEnded {
  Cycle first;
  Cycle count;
};

struct Dispatched : Op {
  int uops;  // Those of this cycle.
  MoveOutcome move;
};

// A further cycle's micro-ops of an op that is wider than dispatch.
struct CarriedOver : Op {
  int uops;
};

// The op has taken its scheduler entries, which it keeps until it issues.
struct Queued : Op {};

// Dispatch is done with the op, which may already have issued.
struct Admitted : Op {};

// Follows Dispatched, before any MemoryOrderKnown.
struct PlacedInMemoryGroup : Op {
  bool has_joined;
};

// A producer of one of the op's inputs has issued.
struct InputKnown : Op {
  int input;
  uint32_t producer;  // Its instruction.
  RegisterId reg;
  Cycle delay;  // From now, for the input's advance; it may be negative.
  int advance;
};

// A memory group that the op follows has issued.
struct MemoryOrderKnown : Op {
  uint32_t slowest;
  Cycle delay;
  bool had_issued;  // Before the op was dispatched.
};

struct BecamePending : Op {};
struct BecameReady : Op {};

struct Issued : Op {
  Cycle ready_at;
  Cycle done_at;
  uint16_t plan_index;
  bool was_queued;
};

// Follows Issued.
struct UnitTaken : Op {
  int unit;
  uint32_t cycles;
};

struct UnitsFreed {
  uint64_t units;
};

struct Executed : Op {};

struct Retired : Op {
  bool was_eliminated;
};

// See Rules::carry_over_hides_retirement.
struct RetirementHidden : Op {};

struct Stalled : Op {
  Stalls stalls;
  Cycle cycles;
};

struct SchedulerView {
  const OpWindow& window;
  const TimingWheel& pending;
  const ReadyQueue& ready;
  const ExecutionUnits& units;
};

// Every op that is still ready is blocked.
struct IssueEnded {
  const SchedulerView& scheduler;
};

// Precedes CyclesEnded on an out-of-order core.
struct SchedulerSettled : CyclesEnded {
  const SchedulerView& scheduler;
  // Whether the latest op to ask for scheduler or memory queue entries was
  // refused, however long ago.
  bool lacks_entries;
};

}  // namespace event

// A set of observers, of which those that are null are off.
template <typename... Parts>
class Observers {
 public:
  explicit Observers(Parts*... parts) : parts_(parts...) {}

  template <typename Event>
  bool Want() const {
    return ((kHandles<Parts, Event> && std::get<Parts*>(parts_) != nullptr) ||
            ...);
  }

  template <typename Event>
  void Notify(const Event& event) const {
    (NotifyPart(std::get<Parts*>(parts_), event), ...);
  }

 private:
  // The exact type, so that an event is not taken for its base.
  template <typename Part, typename Event>
  static constexpr bool kHandles =
      requires { static_cast<void (Part::*)(const Event&)>(&Part::On); };

  template <typename Part, typename Event>
  static void NotifyPart([[maybe_unused]] Part* part, const Event& event) {
    if constexpr (kHandles<Part, Event>) {
      if (part != nullptr) part->On(event);
    }
  }

  std::tuple<Parts*...> parts_;
};

}  // namespace mca

#endif  // MCA_SIM_EVENTS_H_
