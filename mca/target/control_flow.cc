#include "mca/target/control_flow.h"

#include <cstdint>
#include <optional>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

// LLVM's tables do not mark x86's LOOP, LOOPE and LOOPNE as branches.
bool IsX86Loop(const llvm::MCInst& inst, const Target& target) {
  return inst.getNumOperands() == 1 && target.triple().isX86() &&
         target.opcodes().getName(inst.getOpcode()).starts_with("LOOP");
}

// 32-bit Arm returns by loading the program counter.
bool LoadsArmProgramCounter(const llvm::MCInst& inst,
                            const llvm::MCInstrDesc& desc,
                            const Target& target) {
  return (target.triple().isARM() || target.triple().isThumb()) &&
         desc.mayAffectControlFlow(inst, target.registers());
}

}  // namespace

Flow FlowOf(const llvm::MCInst& inst, const Target& target) {
  const llvm::MCInstrAnalysis& analysis = target.analysis();
  const llvm::MCInstrDesc& desc = target.opcodes().get(inst.getOpcode());
  if (analysis.isReturn(inst) || desc.isTrap()) return Flow::kStop;
  if (analysis.isCall(inst)) return Flow::kCall;
  if (analysis.isBranch(inst)) {
    if (analysis.isIndirectBranch(inst)) return Flow::kComputedJump;
    return analysis.isConditionalBranch(inst) ? Flow::kBranch : Flow::kJump;
  }
  if (IsX86Loop(inst, target)) return Flow::kBranch;
  return LoadsArmProgramCounter(inst, desc, target) ? Flow::kStop : Flow::kNext;
}

std::optional<uint64_t> TargetAddress(const MachineInstruction& instruction,
                                      const Target& target) {
  uint64_t address = 0;
  if (!target.analysis().evaluateBranch(instruction.inst,
                                        instruction.placement.address,
                                        instruction.placement.size, address)) {
    return std::nullopt;
  }
  return address;
}

const llvm::MCSymbol* TargetLabel(const llvm::MCInst& inst) {
  for (const llvm::MCOperand& operand : inst) {
    if (!operand.isExpr()) continue;
    const auto* label =
        llvm::dyn_cast<llvm::MCSymbolRefExpr>(operand.getExpr());
    if (label != nullptr) return &label->getSymbol();
  }
  return nullptr;
}

}  // namespace mca
