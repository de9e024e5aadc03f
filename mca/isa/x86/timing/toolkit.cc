#include "mca/isa/x86/timing/toolkit.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <variant>

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstBuilder.h"
#include "mca/isa/instruction_set.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {

X86Toolkit::X86Toolkit(const InstructionSet& isa)
    : isa_(isa),
      subtarget_(target().MakeSubtarget("", "")),
      context_(target(), *subtarget_),
      emitter_(target().llvm_target().createMCCodeEmitter(target().opcodes(),
                                                          context_.get())),
      interpreter_(isa, *subtarget_),
      numbers_(target().size(), -1) {
  for (unsigned opcode = 0; opcode < target().opcodes().getNumOpcodes();
       ++opcode)
    opcodes_[target().opcodes().getName(opcode)] = opcode;
  for (int reg = 1; reg < target().size(); ++reg) registers_[NameOf(reg)] = reg;
  int number = 0;
  for (const llvm::StringRef name : llvm::split(
           "RAX RCX RDX RBX RSP RBP RSI RDI R8 R9 R10 R11 R12 R13 R14 R15",
           ' ')) {
    generals_[number] = Register(name);
    for (const RegisterId part :
         target().registers().subregs_inclusive(Register(name)))
      numbers_[part] = static_cast<int8_t>(number);
    ++number;
  }
}

llvm::MCInst X86Toolkit::Make(llvm::StringRef opcode,
                              std::initializer_list<Operand> operands) const {
  llvm::MCInstBuilder inst(Opcode(opcode));
  for (const Operand& operand : operands) {
    if (const auto* reg = std::get_if<RegisterId>(&operand)) {
      inst.addReg(*reg);
    } else if (const auto* number = std::get_if<int64_t>(&operand)) {
      inst.addImm(*number);
    } else {
      const auto& address = std::get<LinearValue>(operand);
      inst.addReg(address.base).addImm(address.scale).addReg(address.index);
      inst.addImm(static_cast<int32_t>(address.offset)).addReg(0);
    }
  }
  return inst;
}

std::string X86Toolkit::Encode(const llvm::MCInst& inst) const {
  llvm::SmallString<16> bytes;
  llvm::SmallVector<llvm::MCFixup, 2> fixups;
  emitter_->encodeInstruction(inst, bytes, fixups, *subtarget_);
  return std::string(bytes);
}

}  // namespace mca
