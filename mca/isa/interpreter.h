#ifndef MCA_ISA_INTERPRETER_H_
#define MCA_ISA_INTERPRETER_H_

#include <cstdint>
#include <memory>
#include <span>

#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"

namespace mca {

// Works out what instructions read, write and compute, apart from any timing.
// Each thread needs its own.
class Interpreter {
 public:
  static constexpr uint64_t kAllOperands = ~uint64_t{0};

  // The arguments must outlive it.
  Interpreter(const InstructionSet& isa, const llvm::MCSubtargetInfo& subtarget)
      : isa_(isa), subtarget_(subtarget) {}

  void BeginRegion() {
    if (semantics_ != nullptr) semantics_->BeginRegion();
  }

  // Fills in a fresh `instruction` from LLVM's tables. Only the operands whose
  // bits are in `counted` are taken for registers; see also
  // Rules::skipped_result_writes_first_operand.
  void ReadOperands(const llvm::MCInst& inst, Instruction& instruction,
                    uint64_t counted = kAllOperands,
                    bool keeps_skipped_results = false) const;
  // Adds what the tables leave out.
  CommonBehaviour ReadSemantics(const MachineInstruction& source,
                                Instruction& instruction);
  std::span<const FusionRule> fusions() const {
    return semantics_ != nullptr ? semantics_->fusions()
                                 : std::span<const FusionRule>();
  }

  // Both steps, for an instruction by itself.
  Instruction Interpret(const MachineInstruction& source);

 private:
  void AddWrites(const llvm::MCInst& inst, uint64_t counted,
                 bool keeps_skipped_results, Instruction& instruction) const;

  const InstructionSet& isa_;
  const llvm::MCSubtargetInfo& subtarget_;
  std::unique_ptr<SemanticsReader> semantics_;  // Made on first use.
};

// Read-advances number these first, then the implicit and the variadic ones.
inline unsigned NumExplicitInputs(const llvm::MCInstrDesc& desc) {
  return desc.getNumOperands() - desc.getNumDefs() -
         (desc.hasOptionalDef() ? 1 : 0);
}

}  // namespace mca

#endif  // MCA_ISA_INTERPRETER_H_
