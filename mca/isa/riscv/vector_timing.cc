// A RISC-V vector instruction's cost depends on the vector type in force. LLVM
// has a pseudo-instruction for each type, and times those.

#include "mca/isa/riscv/vector_timing.h"

#include <cstdint>
#include <optional>

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/TargetParser/RISCVTargetParser.h"
#include "mca/isa/riscv/vector_type.h"
#include "mca/model/rules.h"

// Searchable tables of LLVM's RISC-V description library, whose header is not
// installed. Only the leading fields of the rows are declared.
// NOLINTBEGIN(readability-identifier-naming)
namespace llvm::RISCVVInversePseudosTable {
struct PseudoInfo {
  uint16_t pseudo;
};
const PseudoInfo* getBaseInfo(unsigned opcode, uint8_t lmul, uint8_t sew);
}  // namespace llvm::RISCVVInversePseudosTable

namespace llvm::RISCV {
struct IndexedPseudo {
  uint16_t key;
  uint16_t pseudo;
};
const IndexedPseudo* getVLXPseudo(uint8_t masked, uint8_t ordered,
                                  uint8_t log2_eew, uint8_t lmul,
                                  uint8_t index_lmul);
const IndexedPseudo* getVSXPseudo(uint8_t masked, uint8_t ordered,
                                  uint8_t log2_eew, uint8_t lmul,
                                  uint8_t index_lmul);
const IndexedPseudo* getVLXSEGPseudo(uint8_t fields, uint8_t masked,
                                     uint8_t ordered, uint8_t log2_eew,
                                     uint8_t lmul, uint8_t index_lmul);
const IndexedPseudo* getVSXSEGPseudo(uint8_t fields, uint8_t masked,
                                     uint8_t ordered, uint8_t log2_eew,
                                     uint8_t lmul, uint8_t index_lmul);
}  // namespace llvm::RISCV
// NOLINTEND(readability-identifier-naming)

namespace mca {
namespace {

namespace vtype = llvm::RISCVVType;

// The group size at which elements of `eew` bits are as many as those of the
// vector type.
std::optional<uint8_t> EffectiveLmul(uint8_t lmul, unsigned sew, unsigned eew) {
  if (sew == 0 || lmul == vtype::LMUL_RESERVED) return std::nullopt;
  const unsigned ratio =
      vtype::getSEWLMULRatio(sew, static_cast<vtype::VLMUL>(lmul));
  // No group is smaller than an eighth of a register.
  if (ratio == 0 || ratio > 8 * eew) return std::nullopt;
  return vtype::getSameRatioLMUL(ratio, eew);
}

std::optional<unsigned> FindPseudo(unsigned opcode, uint8_t lmul, uint8_t sew) {
  const auto* row =
      llvm::RISCVVInversePseudosTable::getBaseInfo(opcode, lmul, sew);
  return row != nullptr ? std::optional<unsigned>(row->pseudo) : std::nullopt;
}

// The element width in the name of a unit-stride or strided access, such as
// VLE32_V or VSSE8_V, or else 0.
unsigned StridedWidth(llvm::StringRef name) {
  if (name == "VLM_V" || name == "VSM_V") return 8;
  unsigned width = 0;
  if (!name.consume_front("VL") && !name.consume_front("VS")) return 0;
  name.consume_front("S");
  const bool matches = name.consume_front("E") &&
                       !name.consumeInteger(10, width) && name == "_V";
  return matches ? width : 0;
}

struct IndexedAccess {
  bool is_store = false;
  uint8_t is_ordered = 0;
  uint8_t fields = 0;  // 0 unless it is a segment access.
  unsigned index_width = 0;
};

// From a name such as VLUXEI8_V or VSOXSEG3EI64_V.
std::optional<IndexedAccess> ParseIndexedAccess(llvm::StringRef name) {
  IndexedAccess access;
  access.is_store = name.consume_front("VS");
  if (!access.is_store && !name.consume_front("VL")) return std::nullopt;
  access.is_ordered = name.consume_front("OX") ? 1 : 0;
  if (access.is_ordered == 0 && !name.consume_front("UX")) return std::nullopt;
  if (name.consume_front("SEG")) name.consumeInteger(10, access.fields);
  if (!name.consume_front("EI") ||
      name.consumeInteger(10, access.index_width)) {
    return std::nullopt;
  }
  return access;
}

std::optional<unsigned> FindIndexedPseudo(const IndexedAccess& access,
                                          uint8_t lmul, uint8_t sew,
                                          const Rules& rules) {
  if (sew == 0) return std::nullopt;
  const std::optional<uint8_t> index_lmul =
      rules.index_group_scales_lmul_encoding
          ? access.index_width * lmul / sew
          : EffectiveLmul(lmul, sew, access.index_width);
  if (!index_lmul) return std::nullopt;
  const uint8_t log2_width = llvm::Log2_32(access.index_width);
  const auto plain =
      access.is_store ? llvm::RISCV::getVSXPseudo : llvm::RISCV::getVLXPseudo;
  const auto segmented = access.is_store ? llvm::RISCV::getVSXSEGPseudo
                                         : llvm::RISCV::getVLXSEGPseudo;
  const auto* row =
      access.fields == 0
          ? plain(0, access.is_ordered, log2_width, lmul, *index_lmul)
          : segmented(access.fields, 0, access.is_ordered, log2_width, lmul,
                      *index_lmul);
  return row != nullptr ? std::optional<unsigned>(row->pseudo) : std::nullopt;
}

}  // namespace

unsigned TimedVectorOpcode(unsigned opcode, llvm::StringRef name,
                           const VectorType& type, const Rules& rules) {
  if (!type.has_lmul) return opcode;
  const uint8_t lmul = type.lmul;
  const uint8_t sew = type.sew;
  if (const std::optional<IndexedAccess> access = ParseIndexedAccess(name)) {
    return FindIndexedPseudo(*access, lmul, sew, rules).value_or(opcode);
  }
  if (const unsigned width = StridedWidth(name); width != 0) {
    // A group of more than eight registers is illegal, and is timed as one.
    const uint8_t emul =
        EffectiveLmul(lmul, sew, width).value_or(vtype::LMUL_1);
    return sew != 0 ? FindPseudo(opcode, emul, width).value_or(opcode) : opcode;
  }
  // Most instructions cost the same at any element width.
  const std::optional<unsigned> exact = FindPseudo(opcode, lmul, sew);
  return exact ? *exact : FindPseudo(opcode, lmul, 0).value_or(opcode);
}

}  // namespace mca
