#ifndef MCA_ISA_X86_TIMING_TOOLKIT_H_
#define MCA_ISA_X86_TIMING_TOOLKIT_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/interpreter.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/x86/opcode.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/mc_context.h"
#include "mca/target/target.h"

namespace mca {

inline constexpr uint8_t kX86NotEqual = 5;  // As a condition.

// Makes, encodes and inspects instructions of x86-64 by their names in LLVM.
// Each thread needs its own.
class X86Toolkit {
 public:
  static constexpr int kGeneralRegisters = 16;
  static constexpr int kStackPointer = 4;

  static bool Suits(const Target& target) {
    return target.triple().getArch() == llvm::Triple::x86_64;
  }

  // `isa` must outlive it.
  explicit X86Toolkit(const InstructionSet& isa);

  const InstructionSet& isa() const { return isa_; }
  const Target& target() const { return isa_.target(); }
  const llvm::MCSubtargetInfo& subtarget() const { return *subtarget_; }

  // Each is 0 for an unknown name.
  unsigned Opcode(llvm::StringRef name) const { return opcodes_.lookup(name); }
  RegisterId Register(llvm::StringRef name) const {
    return registers_.lookup(name);
  }
  llvm::StringRef NameOf(RegisterId reg) const {
    return target().registers().getName(reg);
  }
  // The 64-bit register with this number in machine code.
  RegisterId General(int number) const { return generals_[number]; }
  // That number for a register of any width, or -1 if it is of another kind.
  int NumberOf(RegisterId reg) const {
    return reg < numbers_.size() ? numbers_[reg] : -1;
  }

  // The class of registers that an operand takes, or -1.
  int ClassOf(unsigned opcode, unsigned operand) const {
    return target().opcodes().getOpRegClassID(
        target().opcodes().get(opcode).operands()[operand],
        subtarget_->getHwMode(llvm::MCSubtargetInfo::HwMode_RegInfo));
  }

  // A LinearValue gives the five operands of an address.
  using Operand = std::variant<RegisterId, int64_t, LinearValue>;
  llvm::MCInst Make(llvm::StringRef opcode,
                    std::initializer_list<Operand> operands = {}) const;
  std::string Encode(const llvm::MCInst& inst) const;
  X86Opcode Parse(const llvm::MCInst& inst) const {
    return X86Opcode::Parse(isa_.NameOf(inst), isa_.DescOf(inst));
  }
  Instruction Interpret(const MachineInstruction& instruction) {
    return interpreter_.Interpret(instruction);
  }

 private:
  const InstructionSet& isa_;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget_;
  McContext context_;
  std::unique_ptr<llvm::MCCodeEmitter> emitter_;
  Interpreter interpreter_;
  llvm::StringMap<unsigned> opcodes_;
  llvm::StringMap<RegisterId> registers_;
  std::array<RegisterId, kGeneralRegisters> generals_ = {};
  std::vector<int8_t> numbers_;
};

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_TOOLKIT_H_
