#ifndef MCA_SIM_EVENT_LISTENER_H_
#define MCA_SIM_EVENT_LISTENER_H_

#include <cstdint>
#include <span>

#include "mca/model/resource_layout.h"
#include "mca/model/stall.h"

namespace mca {

// One execution of one of the region's instructions.
struct InstructionRef {
  uint64_t iteration = 0;
  uint32_t index = 0;
  // Its place among the region's ops. A model that splits an instruction has
  // several for it, each of which passes through every stage.
  uint32_t op = 0;

  bool operator==(const InstructionRef&) const = default;
};

// An instruction passes through these in order. An in-order core has no
// kPending.
enum class Stage : uint8_t {
  kDispatched,
  kPending,  // Everything that it waits for has issued.
  kReady,
  kIssued,
  kExecuted,
  kRetired,
};

// Why more entered the scheduler in a cycle than left it.
struct PressureEvent {
  enum class Cause : uint8_t {
    kResources,
    kRegisterDependencies,
    kMemoryDependencies,
  };

  Cause cause = Cause::kResources;
  std::span<const InstructionRef> instructions;
  // For kResources: the resources that a ready instruction found busy.
  uint64_t busy_resources = 0;
};

// Sees every event of a simulation, on the thread that runs it. With a listener
// no cycle is skipped. Masks are of resource bits, which the layout names.
class EventListener {
 public:
  virtual ~EventListener() = default;

  // `layout` is valid until the simulation ends.
  virtual void OnSimulationBegin(const ResourceLayout& /*layout*/) {}
  virtual void OnCycleBegin(uint64_t /*cycle*/) {}
  virtual void OnCycleEnd(uint64_t /*cycle*/) {}
  virtual void OnStage(InstructionRef /*instruction*/, Stage /*stage*/) {}
  virtual void OnStall(InstructionRef /*instruction*/, Stall /*stall*/) {}
  // Only with the bottleneck analysis, on an out-of-order core.
  virtual void OnPressure(const PressureEvent& /*event*/) {}
  virtual void OnUnitTaken(InstructionRef /*instruction*/, int /*unit*/,
                           uint32_t /*cycles*/) {}
  virtual void OnUnitFreed(int /*unit*/) {}
  virtual void OnBuffersReserved(InstructionRef /*instruction*/,
                                 uint64_t /*buffers*/) {}
  virtual void OnBuffersReleased(InstructionRef /*instruction*/,
                                 uint64_t /*buffers*/) {}
};

}  // namespace mca

#endif  // MCA_SIM_EVENT_LISTENER_H_
