#ifndef MCA_INPUT_ASSEMBLY_ASSEMBLY_H_
#define MCA_INPUT_ASSEMBLY_ASSEMBLY_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/SMLoc.h"
#include "llvm/Support/SourceMgr.h"
#include "mca/input/assembly/region_markers.h"
#include "mca/input/assembly/source_text.h"
#include "mca/isa/machine_instruction.h"
#include "mca/target/mc_context.h"

namespace mca {

// A parsed text. An `index` is that of the instruction that follows.
struct Assembly {
  // What lies between instructions.
  struct Piece {
    enum class Kind : uint8_t {
      kSection,
      kLabel,
      kAlignment,  // To `size`, unless that takes more than `limit`.
      kBytes,      // From `limit` in `data`.
      kValue,
      kGap,  // Of `size` times `value`, if it has one.
      kNoOps,
      kOrigin,  // A gap up to `value`.
    };

    Kind kind = Kind::kLabel;
    bool is_declared = false;  // Of a label: as global, or as a function.
    bool is_global = false;
    uint32_t index = 0;
    uint64_t size = 0;
    uint64_t limit = 0;
    const llvm::MCSection* section = nullptr;
    const llvm::MCSymbol* symbol = nullptr;
    const llvm::MCExpr* value = nullptr;
    std::optional<size_t> offset;  // Of a label, in the text.
  };

  // A line that did not parse.
  struct Failure {
    uint32_t index = 0;
    std::optional<size_t> offset;
    std::string message;
  };

  // Where in the text an instruction is, if it is not from an expansion.
  std::optional<size_t> OffsetOf(uint32_t index) const {
    return OffsetOf(instructions[index]);
  }
  std::optional<size_t> OffsetOf(const MachineInstruction& instruction) const {
    return OffsetOf(instruction.inst.getLoc());
  }
  std::optional<size_t> OffsetOf(llvm::SMLoc loc) const {
    const char* at = loc.getPointer();
    const char* begin = source.text.data();
    if (at < begin || at >= begin + source.text.size()) return std::nullopt;
    return at - begin;
  }

  SourceText source;
  llvm::SourceMgr sources;
  std::unique_ptr<McContext> context;
  std::vector<MachineInstruction> instructions;
  // Their encodings, one after another, if the text was assembled.
  std::string bytes;
  std::vector<Piece> pieces;
  std::string data;
  // The symbolic operands of instructions that were decoded from an encoding.
  std::vector<std::pair<uint32_t, const llvm::MCExpr*>> lost_operands;
  std::vector<Failure> failures;
  std::vector<MarkedRange> llvm_regions;
  std::vector<MarkedRange> osaca_regions;
  unsigned dialect = 0;
  std::vector<std::string> warnings;
};

// The first operand that is more than a number, or null.
inline const llvm::MCExpr* FirstExpression(const llvm::MCInst& inst) {
  for (const llvm::MCOperand& operand : inst) {
    if (operand.isExpr()) return operand.getExpr();
  }
  return nullptr;
}

// A Mach-O section is not text until it has instructions, so it goes by name.
inline bool IsCodeSection(const llvm::MCSection* section) {
  return section != nullptr &&
         (section->isText() || section->getName().contains_insensitive("text"));
}

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_ASSEMBLY_H_
