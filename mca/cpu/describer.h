#ifndef MCA_CPU_DESCRIBER_H_
#define MCA_CPU_DESCRIBER_H_

#include <cstdint>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/interpreter.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/model_storage.h"
#include "mca/model/registers.h"
#include "mca/model/timing.h"
#include "mca/model/traits.h"

namespace mca {

// Turns LLVM's instructions into plain ones, as one CPU sees them. It keeps the
// timings that it imports, so each thread needs its own.
class Describer {
 public:
  // `cpu` must outlive the describer, and the describer its results.
  explicit Describer(const Cpu& cpu);

  void BeginRegion();

  // Fills in a fresh `instruction`, the next of the region. Returns false if
  // the CPU has no timing for it and the rules allow no estimate.
  bool Describe(const MachineInstruction& source, Instruction& instruction);

 private:
  struct SchedClass {
    unsigned id = 0;  // 0 if LLVM does not time the instruction.
    bool is_variant = false;
  };

  struct Previous {
    uint16_t fuses_first = 0;
    RegisterId destination = 0;
  };

  SchedClass ResolveClass(const MachineInstruction& source) const;
  const Timing* FindTiming(unsigned sched_class, const TimingOverride& own,
                           const Instruction& instruction, bool is_free);
  const Timing* EstimateTiming(const Instruction& instruction) const;
  void Fuse(const TimingOverride& own, const CommonBehaviour& common,
            Instruction& instruction);
  uint64_t RegisterOperands(const MachineInstruction& source,
                            const llvm::MCInstrDesc& desc,
                            SchedClass sched_class);
  void ApplyLlvmIdioms(const llvm::MCInst& inst, const llvm::MCInstrDesc& desc,
                       Instruction& instruction) const;

  const Cpu& cpu_;
  Interpreter interpreter_;
  Previous previous_;
  ModelStorage storage_;
  absl::node_hash_map<std::tuple<unsigned, const TimingOverride*, Traits>,
                      Timing>
      timings_;
  // By opcode and class; see Rules::first_use_fixes_operand_kinds.
  absl::flat_hash_map<std::pair<unsigned, unsigned>, uint64_t>
      first_register_operands_;
};

}  // namespace mca

#endif  // MCA_CPU_DESCRIBER_H_
