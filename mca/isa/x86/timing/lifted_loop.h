#ifndef MCA_ISA_X86_TIMING_LIFTED_LOOP_H_
#define MCA_ISA_X86_TIMING_LIFTED_LOOP_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "llvm/MC/MCInst.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/semantics.h"

namespace mca {

// A region as a loop that can run by itself, for a chosen number of trips.
struct LiftedLoop {
  enum class Kind : uint8_t { kPlain, kNotTaken, kTaken, kClosing };

  struct Step {
    // Symbols have their places in the arena.
    llvm::MCInst inst;
    std::string bytes;
    Kind kind = Kind::kPlain;
    // Of an address that is relative to the instruction: its first operand, and
    // where it leads.
    int relative = -1;
    uint64_t target = 0;
    std::optional<uint8_t> condition;  // Of a branch.
    bool is_short = false;
    uint8_t gap = 0;  // Bytes between a taken branch and the next step.
    MemoryAccess load;
    MemoryAccess store;
  };

  // How to make it end. For n trips, `reg` starts with `offset + n * step`,
  // plus the value of `origin`.
  struct Counter {
    enum class Kind : uint8_t { kOwn, kAdded, kInMemory };

    Kind kind = Kind::kInMemory;
    int reg = -1;
    int origin = -1;
    int64_t offset = 0;
    int64_t step = 1;
  };

  // What a traced trip logs, in order: an address, or else a branch's flags.
  struct Event {
    uint32_t step = 0;
    uint16_t bytes = 0;
    bool is_store = false;
  };

  std::vector<Step> steps;  // The last is the closing branch.
  std::vector<Event> events;
  Counter counter;
  bool is_repeated = false;  // The region is no loop.
  int copies = 1;            // Of the region, in one trip.
  uint8_t alignment = 0;     // The first step's offset in its line of 64 bytes.
  // Sets of registers, by their numbers.
  uint16_t pointers = 0;
  uint16_t indices = 0;
  uint32_t vectors = 0;
  uint8_t masks = 0;
  uint8_t vector_bytes = 16;
  bool uses_x87 = false;
  bool uses_mmx = false;
};

// A loop keeps its own way of counting if that can be understood and
// `may_count_itself`. Other code is repeated within a loop. The error says what
// in the region cannot run out of its program.
absl::StatusOr<LiftedLoop> Lift(std::span<const MachineInstruction> region,
                                bool may_count_itself, X86Toolkit& toolkit);

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_LIFTED_LOOP_H_
