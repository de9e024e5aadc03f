#include "mca/isa/aarch64/aarch64.h"

#include <memory>
#include <span>
#include <string>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/aarch64/semantics.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using std::string_view_literals::operator""sv;

class AArch64Spelling : public Spelling {
 public:
  bool NeedsRespelling(unsigned /*dialect*/,
                       llvm::StringRef mnemonic) const override {
    return mnemonic == "uxtw";
  }

  // Only GCC writes it, and its assembler makes it a copy, which costs less
  // than the bit field that LLVM's would make.
  void Respell(unsigned /*dialect*/, std::string& instruction) const override {
    auto [mnemonic, operands] = llvm::getToken(instruction);
    operands = operands.ltrim();
    if (mnemonic == "uxtw" && operands.consume_front("x"))
      instruction = "mov w" + operands.str();
  }

  bool NamesCode(llvm::StringRef mnemonic) const override {
    return mnemonic.starts_with("b.") ||
           llvm::is_contained({"b", "bl", "cbz", "cbnz", "tbz", "tbnz"},
                              mnemonic);
  }
};

class AArch64 : public InstructionSet {
 public:
  using InstructionSet::InstructionSet;

  const Spelling& spelling() const override { return spelling_; }

  std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return std::make_unique<Disassembler>(target(), subtarget, "+all");
  }

  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    if (inst.getNumOperands() == 1 && NameOf(inst) == "UDF")
      return {Flow::kStop};
    return InstructionSet::TransferOf(instruction);
  }

  bool IsPadding(const llvm::MCInst& inst) const override {
    const llvm::StringRef name = NameOf(inst);
    return name == "NOP" ||
           ((name == "HINT" || name == "UDF") && NumberAt(inst, 0) == 0);
  }

  Conventions conventions() const override {
    return {.result = "X0", .stack_pointer = "SP"};
  }

  RelocationNames relocation_names() const override {
    return {.hints = "*TLSDESC_CALL",
            .pc_relative = "*_PREL[0-9]* *_PLT32 *_REL32"};
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return MakeAArch64Semantics(subtarget);
  }

  // A mark for the linker, which has no bytes.
  bool StandsForItsEncoding(const llvm::MCInst& inst) const override {
    return inst.getNumOperands() == 1 && NameOf(inst) == "TLSDESCCALL";
  }

  std::span<const MarkerPair> byte_markers() const override {
    // mov x1, #111 or mov x1, #222, and then the bytes of a nop in reverse.
    static constexpr MarkerPair kMarkers[] = {
        {"\xe1\x0d\x80\xd2\xd5\x03\x20\x1f"sv,
         "\xc1\x1b\x80\xd2\xd5\x03\x20\x1f"sv}};
    return kMarkers;
  }

 private:
  bool TakesUpperPart(const llvm::MCInst& inst) const override {
    const llvm::StringRef name = NameOf(inst);
    return name == "ADRP" || name.starts_with("MOVK") ||
           (name == "ADDXri" && NumberAt(inst, 3) != 0);
  }

  AArch64Spelling spelling_;
};

}  // namespace

std::unique_ptr<InstructionSet> MakeAArch64(const Target& target) {
  return std::make_unique<AArch64>(target);
}

}  // namespace mca
