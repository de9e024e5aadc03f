#ifndef MCA_ISA_ARM_STATE_H_
#define MCA_ISA_ARM_STATE_H_

#include <cstdint>

#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"

namespace mca {

// Arm's CodeState: the mode, and Thumb's ITSTATE in the low byte. That is the
// next instruction's condition and a mask for the rest of an IT block, or 0.
inline constexpr CodeState kArmMode = 1 << 8;
inline constexpr CodeState kThumbMode = 1 << 9;  // With neither, the triple's.
inline constexpr CodeState kItState = 0xff;
// The instruction before set lr from pc, as old code does to make a jump a
// call.
inline constexpr CodeState kHasLink = 1 << 10;

inline bool IsThumb(CodeState state, const llvm::Triple& triple) {
  return (state & kThumbMode) != 0 ||
         ((state & kArmMode) == 0 && triple.isThumb());
}

// What an instruction reads in the program counter.
inline Location ProgramCounterOf(const MachineInstruction& instruction,
                                 const llvm::Triple& triple) {
  return instruction.location +
         (IsThumb(instruction.annotations.state, triple) ? 4 : 8);
}

inline bool IsConditional(const llvm::MCInst& inst,
                          const llvm::MCInstrDesc& desc) {
  constexpr int64_t kAlways = 14;
  const int operand = desc.findFirstPredOperandIdx();
  return operand >= 0 && NumberAt(inst, operand) != kAlways;
}

}  // namespace mca

#endif  // MCA_ISA_ARM_STATE_H_
