// LLVM's parser gives most branches an opcode of their own, where its
// disassembler gives the general ones, whose names start with a small g.

#include "mca/isa/powerpc/powerpc.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/powerpc/semantics.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/model/rules.h"
#include "mca/target/target.h"

namespace mca {
namespace {

class PowerPcSpelling : public Spelling {
 public:
  bool NamesCode(llvm::StringRef mnemonic) const override {
    return mnemonic.starts_with("b") && !mnemonic.contains("lr") &&
           !mnemonic.contains("ctr") && !mnemonic.starts_with("bcd") &&
           !mnemonic.starts_with("bp") && !mnemonic.starts_with("br");
  }
};

class PowerPc : public InstructionSet {
 public:
  explicit PowerPc(const Target& target) : InstructionSet(target) {
    for (const auto& [parsed, decoded] : {std::pair("BCC", "gBC"),
                                          {"BCCLR", "gBCLR"},
                                          {"BCCCTR", "gBCCTR"},
                                          {"ADDI8", "ADDI"},
                                          {"ADDIS8", "ADDIS"},
                                          {"OR8", "OR"}}) {
      decoded_[target.FindOpcode(parsed)] = target.FindOpcode(decoded);
    }
    for (const char* name : {"MTLR", "MTCTR", "MFLR", "MFCTR", "LI", "LIS"})
      named_[name] = target.FindOpcode(name);
  }

  const Spelling& spelling() const override { return spelling_; }

  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::MCInstrDesc& desc = DescOf(inst);
    if (desc.isTrap()) return {Flow::kStop};
    if (!desc.isBranch() && !desc.isCall() && !desc.isReturn()) return {};
    const llvm::StringRef name = NameOf(inst);
    constexpr int64_t kAlways = kIgnoresCondition | kIgnoresCounter;
    const bool is_general = name.starts_with("g");
    const bool is_conditional =
        is_general ? (NumberAt(inst, 0) & kAlways) != kAlways
                   : name.starts_with("BD") ||
                         (name.starts_with("BC") && !name.starts_with("BCTR"));
    if (desc.isCall()) return {Flow::kCall, is_conditional};
    if (is_general &&
        (name.starts_with("gBCL") ? name != "gBCLR" : name.ends_with("L"))) {
      // "bcl 20,31" only gets the code its own address.
      return name == "gBCL" && !is_conditional
                 ? Transfer()
                 : Transfer{Flow::kCall, is_conditional};
    }
    if (name.contains("LR")) return {Flow::kReturn, is_conditional};
    return {name.contains("CTR") ? Flow::kComputedJump : Flow::kJump,
            is_conditional};
  }

  Conventions conventions() const override {
    if (!target().triple().isPPC64())
      return {.result = "R3", .stack_pointer = "R1"};
    return {.result = "X3",
            .stack_pointer = "R1",
            .entry = "X12",
            .table_pointer = "X2",
            .table_offset = 0x8000};
  }

  RelocationNames relocation_names() const override {
    return {.hints =
                "*_TLS TLS *_TLSGD *_TLSLD *PCREL_OPT *_ENTRY *PLTSEQ* "
                "*TOCSAVE",
            .slots = "*GOT* *PLT16*",
            .pc_relative = "*_REL32 *_REL64"};
  }

  // The same instruction gets the same timing, parsed or decoded.
  unsigned TimedOpcode(const MachineInstruction& instruction,
                       const Rules& rules) const override {
    const llvm::MCInst& inst = instruction.inst;
    if (!rules.follows_semantics) return inst.getOpcode();
    const llvm::StringRef name = NameOf(inst);
    const bool writes = name.starts_with("MTSPR");
    if (writes || name.starts_with("MFSPR")) {
      const int64_t number = NumberAt(inst, writes ? 0 : 1);
      if (number == kLinkNumber) return named_.at(writes ? "MTLR" : "MFLR");
      if (number == kCounterNumber)
        return named_.at(writes ? "MTCTR" : "MFCTR");
    }
    if (name.starts_with("ADDI") &&
        target().registers().isConstant(RegisterAt(inst, 1))) {
      if (name == "ADDI" || name == "ADDI8") return named_.at("LI");
      if (name.starts_with("ADDIS")) return named_.at("LIS");
    }
    const auto decoded = decoded_.find(inst.getOpcode());
    return decoded != decoded_.end() ? decoded->second : inst.getOpcode();
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& /*subtarget*/) const override {
    return MakePowerPcSemantics(target());
  }

 private:
  std::optional<uint64_t> NumericTarget(const MachineInstruction& instruction,
                                        uint64_t address) const override {
    const llvm::MCInst& inst = instruction.inst;
    const auto operands = DescOf(inst).operands();
    if (operands.empty() || !inst.getOperand(operands.size() - 1).isImm() ||
        operands.back().OperandType != llvm::MCOI::OPERAND_PCREL) {
      return std::nullopt;
    }
    return address + 4 * NumberAt(inst, operands.size() - 1);
  }

  bool TakesUpperPart(const llvm::MCInst& inst) const override {
    return NameOf(inst).starts_with("ADDIS") || NameOf(inst).starts_with("LIS");
  }

  absl::flat_hash_map<unsigned, unsigned> decoded_;
  absl::flat_hash_map<std::string, unsigned> named_;
  PowerPcSpelling spelling_;
};

}  // namespace

std::unique_ptr<InstructionSet> MakePowerPc(const Target& target) {
  return std::make_unique<PowerPc>(target);
}

}  // namespace mca
