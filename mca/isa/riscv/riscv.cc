#include "mca/isa/riscv/riscv.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/TargetParser/RISCVTargetParser.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/riscv/semantics.h"
#include "mca/isa/riscv/vector_timing.h"
#include "mca/isa/riscv/vector_type.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/model/registers.h"
#include "mca/model/rules.h"
#include "mca/target/target.h"

namespace mca {
namespace {

namespace vtype = llvm::RISCVVType;

class RiscvSpelling : public Spelling {
 public:
  bool NamesCode(llvm::StringRef mnemonic) const override {
    return llvm::is_contained(
        {"call", "tail", "j", "jal", "beq", "bne", "blt", "bge", "bgt", "ble",
         "bltu", "bgeu", "beqz", "bnez", "bltz", "bgez", "bgtz", "blez"},
        mnemonic);
  }
  Words words() const override { return {.shortest_instruction = 2}; }
};

class Riscv : public InstructionSet {
 public:
  using InstructionSet::InstructionSet;

  // LLVM lists the 32-bit and the 64-bit CPUs under both triples.
  bool FitsMode(std::string_view cpu) const override {
    const bool is_64_bit = target().triple().isRISCV64();
    return llvm::RISCV::parseCPU(cpu, is_64_bit) ||
           !llvm::RISCV::parseCPU(cpu, !is_64_bit);
  }

  const Spelling& spelling() const override { return spelling_; }

  void TrackState(const MachineInstruction& instruction,
                  CodeState& state) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::StringRef name = NameOf(inst);
    if (name != "VSETVLI" && name != "VSETIVLI") return;
    const auto type = static_cast<unsigned>(NumberAt(inst, 2));
    // With two zero registers, the length stays.
    const bool keeps_length = RegisterAt(inst, 0) == RegisterAt(inst, 1) &&
                              NumberOf(RegisterAt(inst, 0)) == 0;
    state = VectorType{.has_lmul = 1,
                       .lmul = vtype::getVLMUL(type),
                       .keeps_tail = !vtype::isTailAgnostic(type),
                       .keeps_masked = !vtype::isMaskAgnostic(type),
                       .length = keeps_length
                                     ? VectorType::Of(state).length
                                     : static_cast<uint32_t>(NumberAt(inst, 1)),
                       .sew = vtype::getSEW(type)}
                .state();
  }

  bool HasAnnotatedState() const override { return true; }

  Parsed ParseAnnotation(std::string_view kind, std::string_view value,
                         CodeState& state) const override {
    VectorType type = VectorType::Of(state);
    if (kind == "RISCV-LMUL") {
      type.lmul = llvm::StringSwitch<uint8_t>(value)
                      .Case("M1", vtype::LMUL_1)
                      .Case("M2", vtype::LMUL_2)
                      .Case("M4", vtype::LMUL_4)
                      .Case("M8", vtype::LMUL_8)
                      .Case("MF2", vtype::LMUL_F2)
                      .Case("MF4", vtype::LMUL_F4)
                      .Case("MF8", vtype::LMUL_F8)
                      .Default(vtype::LMUL_RESERVED);
      type.has_lmul = 1;
      if (type.lmul == vtype::LMUL_RESERVED) return Parsed::kBadValue;
    } else if (kind == "RISCV-SEW") {
      type.sew = llvm::StringSwitch<uint8_t>(value)
                     .Case("E8", 8)
                     .Case("E16", 16)
                     .Case("E32", 32)
                     .Case("E64", 64)
                     .Default(0);
      if (type.sew == 0) return Parsed::kBadValue;
    } else {
      return Parsed::kUnknownKind;
    }
    state = type.state();
    return Parsed::kOk;
  }

  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::StringRef name = NameOf(inst);
    if (name == "C_EBREAK") return {Flow::kStop};
    // A stub leaves its own address in t1, for the loader.
    constexpr unsigned kT1 = 6;
    if (name == "JALR" && NumberOf(RegisterAt(inst, 0)) == kT1)
      return {Flow::kComputedJump};
    return InstructionSet::TransferOf(instruction);
  }

  bool IsPadding(const llvm::MCInst& inst) const override {
    const llvm::StringRef name = NameOf(inst);
    return name == "C_NOP" || name == "C_UNIMP" ||
           (name == "ADDI" && NumberOf(RegisterAt(inst, 0)) == 0);
  }

  Conventions conventions() const override {
    return {.result = "X10", .stack_pointer = "X2"};
  }

  RelocationNames relocation_names() const override {
    return {.hints = "*RELAX *ALIGN *TPREL_ADD *TLSDESC_CALL *VENDOR",
            .nothing = "*PCREL_LO* *TLSDESC_*_LO*",
            .subtracted = "R_RISCV_SUB*",
            .pc_relative = "*_32_PCREL *_PLT32",
            .replacing = "*_BRANCH *_JAL *_JUMP"};
  }

  unsigned TimedOpcode(const MachineInstruction& instruction,
                       const Rules& rules) const override {
    return TimedVectorOpcode(
        instruction.inst.getOpcode(), NameOf(instruction.inst),
        VectorType::Of(instruction.annotations.state), rules);
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return MakeRiscvSemantics(target(), subtarget);
  }

  // .insn, and calls, which are two instructions.
  bool StandsForItsEncoding(const llvm::MCInst& inst) const override {
    const llvm::StringRef name = NameOf(inst);
    return name.starts_with("Insn") || name.starts_with("PseudoCALL") ||
           name == "PseudoTAIL" || name == "PseudoJump" ||
           name == "PseudoAddTPRel";
  }

  std::optional<ShortForm> ShortFormOf(
      const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::StringRef name = NameOf(inst);
    if (name == "C_BEQZ" || name == "C_BNEZ") return ShortForm{-256, 254};
    if (name == "C_J" || name == "C_JAL") return ShortForm{-2048, 2046};
    return std::nullopt;
  }

  std::optional<std::string_view> PaddingFeatures(
      CodeState /*state*/, bool /*is_llvm*/) const override {
    return "+c";
  }

 private:
  unsigned NumberOf(RegisterId reg) const {
    return target().registers().getEncodingValue(reg);
  }

  bool TakesUpperPart(const llvm::MCInst& inst) const override {
    return NameOf(inst).ends_with("LUI");
  }

  RiscvSpelling spelling_;
};

}  // namespace

std::unique_ptr<InstructionSet> MakeRiscv(const Target& target) {
  return std::make_unique<Riscv>(target);
}

}  // namespace mca
