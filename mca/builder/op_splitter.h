#ifndef MCA_BUILDER_OP_SPLITTER_H_
#define MCA_BUILDER_OP_SPLITTER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mca/builder/memory_dependencies.h"
#include "mca/builder/micro_op_table.h"
#include "mca/builder/op.h"
#include "mca/builder/register_catalog.h"
#include "mca/builder/slot_assignment.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/processor_model.h"
#include "mca/model/registers.h"
#include "mca/model/resource_layout.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"

namespace mca {

// Turns instructions into the ops that a core schedules. Where the model splits
// them, `add %rax, (%rdi)` becomes a load, an addition, a store address and
// store data; elsewhere it stays one op. Fused neighbours share a slot.
class OpSplitter {
 public:
  // The arguments must outlive the splitter.
  OpSplitter(const ProcessorModel& model, const ResourceLayout& layout,
             RegisterCatalog& registers);

  // The results are valid until the next call.
  std::span<const Op> Split(std::span<const Instruction> instructions,
                            std::span<const MemoryDependency> dependencies);
  // By instruction: the micro-ops that the decoders make of it.
  std::span<const int> decoded_uops() const { return decoded_uops_; }

 private:
  // The ops of an instruction that take part in memory dependencies.
  struct AccessOps {
    uint32_t load = 0;
    uint32_t store_address = 0;
    uint32_t store_data = 0;
    bool is_renamed = false;
  };

  Op& Append(const Timing& timing);
  void AddWhole(Operation& operation);
  void AddInstruction(const Instruction& instruction, Operation& operation,
                      std::span<const MemoryDependency> dependencies);
  std::optional<Operation> TakeWriteBack(RegisterId base, Operation& operation);
  void AddWriteBack(const Operation& update);
  void AddSwap(const Operation& operation);
  Parts AddParts(const Instruction& instruction, const Operation& operation,
                 std::span<const MemoryDependency> dependencies);
  void AddLoad(const Instruction& instruction, const Operation& operation,
               const Timing& timing, bool has_results,
               std::span<const MemoryDependency> dependencies);
  void AddComputation(const Operation& operation,
                      std::span<const Timing> timings, bool loads, bool stores);
  void AddStore(const Instruction& instruction, const Operation& operation,
                bool has_value);
  void SyncStack(const Semantics& semantics);
  void Fuse(Fusion fusion, size_t first_op);
  void Link(const MemoryDependency& dependency);

  const Timing& LoadTiming(const Semantics& semantics) const;
  bool IsWide(const MemoryAccess& access) const;
  bool IsRenamed(const MemoryDependency& dependency) const;
  std::optional<int> ForwardingLatency(
      const MemoryDependency& dependency) const;

  const ProcessorModel& model_;
  RegisterCatalog& registers_;
  MicroOpTable micro_ops_;
  std::span<const Instruction> instructions_;
  std::vector<Op> ops_;
  std::vector<AccessOps> access_ops_;
  std::vector<int> decoded_uops_;
  uint64_t stack_offset_ = 0;
};

}  // namespace mca

#endif  // MCA_BUILDER_OP_SPLITTER_H_
