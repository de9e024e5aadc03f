// One instruction as a particular CPU sees it, with nothing left of LLVM.

#ifndef MCA_MODEL_INSTRUCTION_H_
#define MCA_MODEL_INSTRUCTION_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"

namespace mca {

struct RegisterRead {
  RegisterId reg = 0;
  uint16_t operand = 0;  // As in ReadAdvance.
  // An idiom makes the result the same whatever the register holds.
  bool is_independent = false;
  bool is_address = false;
  bool is_flags = false;
  // It is waited for, though the program has no use for its value.
  bool is_false = false;
};

struct RegisterWrite {
  static constexpr uint16_t kLastResult = UINT16_MAX;
  static constexpr uint16_t kInstantResult = UINT16_MAX - 1;

  RegisterId reg = 0;
  uint16_t result = kLastResult;  // An index into Timing::results.
  bool clears_super_registers = false;
};

// GPUs count the unfinished instructions of a few kinds, and programs wait on
// those counts explicitly.
struct WaitCounters {
  static constexpr int kCount = 4;

  uint8_t raised = 0;  // A bit for each counter that it adds to.
  bool waits = false;  // Until no counter is above its limit.
  std::array<uint8_t, kCount> limits = {};
};

// Where an instruction lies in the code, for the front end.
struct Placement {
  uint64_t address = 0;
  uint8_t size = 0;  // In bytes; 0 if it is not known.
  // It is the region's last instruction, and branches back to the first.
  bool closes_loop = false;
};

// Why an instruction's timing deserves less trust than the model's others.
enum class Caveat : uint8_t {
  kNone,
  kEstimated,           // The CPU's table lacks it.
  kCall,                // The callee is not seen, and takes a fixed time.
  kPlaceholderLatency,  // The table only says that it is slow.
  kUnknownVectorType,   // It is timed for the worst RISC-V vector type.
};

// What an instruction has in common with each op that it is split into.
struct Operation {
  const Timing* timing = nullptr;
  absl::InlinedVector<RegisterRead, 4> reads;
  absl::InlinedVector<RegisterWrite, 4> writes;
  // From an annotation in the input; it holds for every result.
  std::optional<int> latency_override;
  WaitCounters wait_counters;
  bool may_load = false;
  bool may_store = false;
  bool has_side_effects = false;
  bool is_load_barrier = false;
  bool is_store_barrier = false;
  bool is_call = false;
  bool is_zero_idiom = false;
  bool is_move = false;  // A copy or a swap that renaming might eliminate.
};

struct Instruction : Operation {
  Semantics semantics;
  Placement placement;
  Fusion fusion = Fusion::kNone;  // With the instruction before it.
  bool is_fusible = false;        // It could be the first of a fused pair.
  Caveat caveat = Caveat::kNone;
  bool is_unsupported = false;  // The CPU lacks its extension.
  // It touches memory, and Semantics does not say where.
  bool has_unknown_address = false;
};

}  // namespace mca

#endif  // MCA_MODEL_INSTRUCTION_H_
