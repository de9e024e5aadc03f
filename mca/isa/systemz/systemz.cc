#include "mca/isa/systemz/systemz.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/isa/systemz/semantics.h"
#include "mca/model/registers.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr unsigned kReturnRegister = 14;

class SystemZSpelling : public Spelling {
 public:
  bool NamesCode(llvm::StringRef mnemonic) const override {
    return mnemonic.starts_with("j") || mnemonic.starts_with("bra") ||
           mnemonic.starts_with("brc") || mnemonic.starts_with("brx") ||
           (mnemonic.starts_with("c") && mnemonic.contains('j'));
  }
  Words words() const override {
    return {.shortest_instruction = 2, .are_bytes = true};
  }
};

class SystemZ : public InstructionSet {
 public:
  using InstructionSet::InstructionSet;

  const Spelling& spelling() const override { return spelling_; }

  std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& /*subtarget*/) const override {
    // Its processors only ever add instructions.
    std::call_once(once_,
                   [this] { newest_ = target().MakeSubtarget("z17", ""); });
    return std::make_unique<Disassembler>(target(), *newest_);
  }

  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::MCInstrDesc& desc = DescOf(inst);
    if (desc.isCall()) return {Flow::kCall};
    if (!desc.isBranch()) return {};
    const llvm::StringRef name = NameOf(inst);
    bool is_conditional = !desc.isBarrier();
    if (llvm::is_contained({"BCAsm", "BCRAsm", "BRCAsm", "BRCLAsm", "BICAsm"},
                           name)) {
      // The mask has a bit for each of the four condition codes.
      if (NumberAt(inst, 0) == 0) return {};
      is_conditional = NumberAt(inst, 0) != 15;
    }
    if (desc.operands().back().OperandType == llvm::MCOI::OPERAND_PCREL) {
      // A jump into itself lands on an invalid opcode.
      const bool traps = NumberAt(inst, inst.getNumOperands() - 1) == 2;
      if (traps) return {is_conditional ? Flow::kNext : Flow::kStop};
      return {Flow::kJump, is_conditional};
    }
    // Compare-and-branch ends in a base and an offset, the others in a
    // register.
    const unsigned last = inst.getNumOperands() - 1;
    const RegisterId reg =
        RegisterAt(inst, name.starts_with("C") ? last - 1 : last);
    const unsigned number = target().registers().getEncodingValue(reg);
    const bool is_register =
        desc.operands().back().OperandType != llvm::MCOI::OPERAND_MEMORY;
    // Register 0 is no address, which makes a barrier or a plain count.
    if (is_register && number == 0) return {};
    return {number == kReturnRegister ? Flow::kReturn : Flow::kComputedJump,
            is_conditional};
  }

  Conventions conventions() const override {
    return {.result = "R2D", .stack_pointer = "R15D"};
  }

  RelocationNames relocation_names() const override {
    return {.hints = "*TLS_LOAD *TLS_GDCALL *TLS_LDCALL",
            .bases = "*GOTPC*",
            .symbols = "*GOTOFF*",
            .slots = "*GOT* *TLS_IEENT INDNTPOFF",
            .pc_relative = "*DBL *_PC[0-9]*"};
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& /*subtarget*/) const override {
    return MakeSystemZSemantics();
  }

 private:
  std::optional<uint64_t> NumericTarget(const MachineInstruction& instruction,
                                        uint64_t address) const override {
    const llvm::MCInst& inst = instruction.inst;
    const auto operands = DescOf(inst).operands();
    for (size_t i = 0; i < operands.size() && i < inst.getNumOperands(); ++i) {
      if (operands[i].OperandType != llvm::MCOI::OPERAND_PCREL) continue;
      if (inst.getOperand(i).isImm()) return address + NumberAt(inst, i);
      break;
    }
    return std::nullopt;
  }

  SystemZSpelling spelling_;
  mutable std::once_flag once_;
  mutable std::unique_ptr<llvm::MCSubtargetInfo> newest_;
};

}  // namespace

std::unique_ptr<InstructionSet> MakeSystemZ(const Target& target) {
  return std::make_unique<SystemZ>(target);
}

}  // namespace mca
