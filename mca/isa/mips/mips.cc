#include "mca/isa/mips/mips.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/mips/semantics.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/model/rules.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr unsigned kReturnRegister = 31;

class MipsSpelling : public Spelling {
 public:
  // Offsets from the global pointer, which counts as 0.
  std::optional<std::string> AsData(llvm::StringRef directive,
                                    llvm::StringRef values,
                                    bool /*is_compact*/) const override {
    if (directive == ".gpword") return ".4byte " + values.str();
    if (directive == ".gpdword") return ".8byte " + values.str();
    return std::nullopt;
  }

  bool NamesCode(llvm::StringRef mnemonic) const override {
    return mnemonic == "j" || mnemonic == "jal" ||
           (mnemonic.starts_with("b") && mnemonic != "break" &&
            !mnemonic.contains('.'));
  }
};

class Mips : public InstructionSet {
 public:
  using InstructionSet::InstructionSet;

  const Spelling& spelling() const override { return spelling_; }

  std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return std::make_unique<Disassembler>(target(), subtarget, "+msa,+dspr2");
  }

  // LLVM's flags are for its code generator, and wrong for the plain opcodes:
  // they make "j" a return, and give it no delay slot.
  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::MCInstrDesc& desc = DescOf(inst);
    if (!desc.isBranch() && !desc.isCall() && !desc.isIndirectBranch() &&
        !desc.isReturn()) {
      return {desc.isTrap() || NameOf(inst).starts_with("BREAK") ? Flow::kStop
                                                                 : Flow::kNext};
    }
    const llvm::StringRef name = NameOf(inst).split('_').first;
    if (name == "NAL") return {};
    const bool is_compact = name.rtrim("1246").ends_with("C") ||
                            name.contains("ERET") || name == "JRADDIUSP";
    Transfer transfer = {.has_delay_slot = !is_compact};
    const auto number = [&](unsigned operand) {
      return target().registers().getEncodingValue(RegisterAt(inst, operand));
    };
    if (name.starts_with("JALR") && inst.getNumOperands() == 2 &&
        number(0) == 0) {
      transfer.flow =
          number(1) == kReturnRegister ? Flow::kReturn : Flow::kComputedJump;
    } else if (name.contains("AL")) {
      transfer.flow = Flow::kCall;
    } else if (name.contains("ERET") || name == "JRADDIUSP") {
      transfer.flow = Flow::kReturn;
    } else if (name.starts_with("JR") || name.starts_with("JIC")) {
      transfer.flow =
          number(0) == kReturnRegister ? Flow::kReturn : Flow::kComputedJump;
    } else {
      const bool is_always =
          (name == "BEQ" && number(0) == number(1)) ||
          (name == "BGEZ" && number(0) == 0) ||
          llvm::is_contained({"J", "B", "B16", "BC", "BC16"}, name);
      transfer.flow = Flow::kJump;
      transfer.is_conditional = !is_always;
    }
    return transfer;
  }

  bool IsPadding(const llvm::MCInst& inst) const override {
    return NameOf(inst).starts_with("SLL") &&
           target().registers().isConstant(RegisterAt(inst, 0));
  }

  Conventions conventions() const override {
    return {.result = "V0",
            .stack_pointer = "SP",
            .entry = "T9",
            .table_pointer = "GP",
            .table_offset = 0x7ff0};
  }

  RelocationNames relocation_names() const override {
    return {.hints = "*_JALR*",
            .bases = "*_SUB/* *NEG*",
            .nothing = "*HIGHE* *_HI16* HI",
            .pages = "*GOT_PAGE*",
            .symbols = "*GOT_OFST*",
            .slots = "*GOT* *CALL16* *CALL_LO* *TLS_GD* TLSGD",
            .pages_if_local = "*_GOT16* GOT",
            .pc_relative = "*_PC32*"};
  }

  // The parser's alias for a copy is another opcode than the disassembler's.
  unsigned TimedOpcode(const MachineInstruction& instruction,
                       const Rules& rules) const override {
    const unsigned opcode = instruction.inst.getOpcode();
    return rules.follows_semantics && NameOf(instruction.inst) == "OR64"
               ? or_
               : opcode;
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& /*subtarget*/) const override {
    return MakeMipsSemantics(target());
  }

 private:
  // A jump stays in its 256 MB, and parsed distances count from the delay slot.
  std::optional<uint64_t> NumericTarget(const MachineInstruction& instruction,
                                        uint64_t address) const override {
    const llvm::MCInst& inst = instruction.inst;
    const unsigned last = inst.getNumOperands() - 1;
    if (inst.getNumOperands() == 0 || !inst.getOperand(last).isImm())
      return std::nullopt;
    if (DescOf(inst).operands().back().OperandType == llvm::MCOI::OPERAND_PCREL)
      return address + NumberAt(inst, last) + (instruction.is_decoded ? 0 : 4);
    if (last != 0 || NameOf(inst) == "JRADDIUSP") return std::nullopt;
    return (address & ~uint64_t{0x0fffffff}) + NumberAt(inst, 0);
  }

  bool TakesUpperPart(const llvm::MCInst& inst) const override {
    return NameOf(inst).starts_with_insensitive("LUI") ||
           NameOf(inst).starts_with("AUI");
  }

  MipsSpelling spelling_;
  unsigned or_ = target().FindOpcode("OR");
};

}  // namespace

std::unique_ptr<InstructionSet> MakeMips(const Target& target) {
  return std::make_unique<Mips>(target);
}

}  // namespace mca
