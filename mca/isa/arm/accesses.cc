#include "mca/isa/arm/accesses.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/isa/arm/state.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

using Offset = ArmAccess::Offset;
using Indexing = ArmAccess::Indexing;

constexpr std::pair<llvm::StringRef, Offset> kOffsets[] = {
    {"*_rq* *_qi* MVE_VLD[24]* MVE_VST[24]* *LDC* *STC* VL[LS][DT]M* V*MQIA",
     Offset::kUnknown},
    {"*LDM* *STM* tPUSH tPOP", Offset::kList},
    {"VLD[1-4]* VST[1-4]*", Offset::kStructure},
    {"*pci", Offset::kLiteral},
    {"VLDR[DSH] VSTR[DSH]", Offset::kMode5},
    {"t2LDREX t2STREX", Offset::kNumber},
    {"*LDA* *STL* *REX* SWP*", Offset::kNone},
    {"t2*s", Offset::kShifted},
    {"t2TB? tLDR*r tSTR*r tLDRS?", Offset::kRegister},
    {"t* MVE_* V* *i12 *_PRE_IMM *Ti", Offset::kNumber},
    {"LDR[HSD]* STR[HD]*", Offset::kMode3},
    {"LDR* STR*", Offset::kMode2}};

constexpr std::pair<llvm::StringRef, uint16_t> kSizes[] = {
    {"VLDMD* VSTMD* FLDMX* FSTMX* VLDRD VSTRD *EXD *LDRD* *STRD*", 8},
    {"*LDM* *STM* VLDRS VSTRS V*_*", 4},
    {"*LDR{,S}B* *STRB* *LDAB *STLB *EXB SWPB t2TBB", 1},
    {"*LDR{,S}H* *STRH* *LDAH *STLH *EXH t2TBH", 2}};

// As in VLD1d8T, VST3LNq16_UPD or VLD2DUPd32x2wb_fixed.
uint16_t StructureSize(llvm::StringRef name) {
  const int count = name[3] - '0';
  llvm::StringRef form = name.drop_front(4);
  if (form.consume_front("LN") || form.consume_front("DUP"))
    return count * NumberAfter(form, form.take_front()) / 8;
  const llvm::StringRef list = form.drop_front().drop_while(llvm::isDigit);
  if (list.starts_with("T")) return 24;
  if (list.starts_with("Q")) return 32;
  return count * (count <= 2 && form.starts_with("q") ? 16 : 8);
}

// As in MVE_VLDRBU16, whose bytes each fill a lane of 16 bits.
uint16_t LanesSize(llvm::StringRef name) {
  const int in_memory = 1 << llvm::StringRef("BHWD").find(name[8]) % 4;
  int bits = 8;
  name.drop_until(llvm::isDigit).consumeInteger(10, bits);
  return 128 / bits * in_memory;
}

int Signed(int64_t magnitude, bool is_negative) {
  return static_cast<int>(is_negative ? -magnitude : magnitude);
}

// LLVM keeps 32 bits of it, and the least integer stands for "minus zero".
uint64_t SignedOffset(const Reading& reading, unsigned index, int unit) {
  const int64_t number = static_cast<int32_t>(reading.Number(index));
  return reading.Constant(index, 0) + (number == INT32_MIN ? 0 : number * unit);
}

// The part of the address after the base.
LinearValue OffsetOf(const ArmAccess& access, const Reading& reading) {
  const unsigned next = access.base + 1;
  const RegisterId index = reading.Register(next);
  const int64_t field = reading.Number(next + 1);
  switch (access.offset) {
    case Offset::kNumber:
      return {.offset = SignedOffset(reading, next, access.unit)};
    case Offset::kRegister:
      return {.index = index, .scale = access.unit};
    case Offset::kShifted:
      return {.index = index, .scale = 1 << (field & 3)};
    case Offset::kMode2:
      // Bit 12 subtracts. Below it is a number, or the shift of the index.
      if (index == 0)
        return {.offset =
                    static_cast<uint64_t>(Signed(field & 4095, field & 4096))};
      return {.index = index,
              .scale = Signed(1 << (field & 31) % 31, field & 4096)};
    case Offset::kMode3:
      if (index != 0) return {.index = index, .scale = Signed(1, field & 256)};
      return {.offset =
                  static_cast<uint64_t>(Signed(field & 255, field & 256))};
    case Offset::kMode5:
      return {.offset = static_cast<uint64_t>(
                  Signed((reading.Number(next) & 255) * access.unit,
                         reading.Number(next) & 256))};
    case Offset::kStructure:
      if (access.indexing == Indexing::kNone) return {};
      if (reading.name().ends_with("_fixed") || reading.Register(next + 1) == 0)
        return {.offset = access.bytes};
      return {.index = reading.Register(next + 1)};
    default:
      return {};
  }
}

// LLVM's tables take the first register of a list for an input.
void ReadList(const ArmAccess& access, Reading& reading) {
  const llvm::StringRef name = reading.name();
  const unsigned first = reading.desc().getNumOperands() - 1;
  const uint64_t bytes = (reading.last() + 1 - first) * access.bytes;
  const RegisterId base = access.base >= 0
                              ? reading.Register(access.base)
                              : reading.desc().implicit_uses().front();
  bool is_base_loaded = false;
  for (unsigned i = first;
       access.direction == Direction::kLoad && i <= reading.last(); ++i) {
    reading.RemoveReads(reading.Register(i));
    reading.AddWrite(reading.Register(i), RegisterWrite::kLastResult);
    is_base_loaded |= reading.Register(i) == base;
  }
  reading.AddRead(base);
  const bool descends =
      name == "tPUSH" || name.contains("DB") || name.contains("MDA");
  const bool skips_one = name.contains("MIB") || name.contains("MDA");
  reading.Access(
      access.direction,
      {.base = base, .offset = (descends ? -bytes : 0) + (skips_one ? 4 : 0)},
      bytes);
  if (name.ends_with("_UPD") || access.base < 0 ||
      (name == "tLDMIA" && !is_base_loaded)) {
    reading.AddWrite(base);
    reading.WriteBack({.base = base, .offset = descends ? -bytes : bytes});
  }
}

}  // namespace

ArmAccess ArmAccess::Of(const Reading& first) {
  const llvm::StringRef name = first.name();
  const llvm::MCInstrDesc& desc = first.desc();
  if (!MatchesAny(name,
                  "*LD[RMA]* *ST[RML]* VLD* VST* SWP* tPUSH tPOP t2TB?") ||
      name.starts_with("MVE_VMLA") || name.contains("LSTP") ||
      name.starts_with("t2PLD") || name.starts_with("PLD") ||
      name.starts_with("SMLALD") || name.starts_with("SMLSLD")) {
    return {};
  }
  ArmAccess access = {
      .offset = LookUp(name, kOffsets).value_or(Offset::kUnknown),
      .base = static_cast<int8_t>(first.FirstMemoryOperand()),
      .bytes = LookUp(name, kSizes).value_or(4)};
  if (access.offset == Offset::kUnknown) return {};
  if (MatchesAny(name, "{,t,t2,V,F,MVE_V,sys}ST* tPUSH"))
    access.direction = Direction::kStore;
  if (name.starts_with("SWP")) access.direction = Direction::kBoth;
  if (access.offset == Offset::kList) {
    if (name != "tPUSH" && name != "tPOP") access.base = desc.getNumDefs();
    return access;
  }
  if (access.base < 0) return {};
  if (access.offset == Offset::kStructure) access.bytes = StructureSize(name);
  if (name.starts_with("MVE_")) access.bytes = LanesSize(name);
  if (desc.getOperandConstraint(access.base, llvm::MCOI::TIED_TO) >= 0) {
    access.indexing = name.contains_insensitive("_pre") ? Indexing::kBefore
                                                        : Indexing::kAfter;
  }
  if (MatchesAny(name, "t[LS]??i t[LS]???i t*spi t2LDREX t2STREX t2TBH"))
    access.unit = access.bytes;
  if (access.offset == Offset::kMode5)
    access.unit = std::min<int>(access.bytes, 4);
  return access;
}

void ReadArmAccess(const ArmAccess& access, Reading& reading) {
  Semantics& semantics = reading.semantics();
  semantics.has_vector_data = reading.name().contains('V');
  if (access.offset == Offset::kList) return ReadList(access, reading);
  const Location words =
      ProgramCounterOf(reading.source(), reading.target().triple()) &
      ~Location{3};
  if (access.offset == Offset::kLiteral || reading.Register(access.base) == 0) {
    const Location origin = reading.has_reference() ? 0 : words;
    return reading.Access(
        access.direction,
        {.offset = origin + SignedOffset(reading, access.base, 1)},
        access.bytes);
  }
  const LinearValue base = {.base = reading.Register(access.base)};
  LinearValue moved = OffsetOf(access, reading);
  moved.base = base.base;
  if (moved.index == 0 && reading.NameOf(base.base) == "PC")
    moved = {.offset = words + moved.offset};
  reading.Access(access.direction,
                 access.indexing == Indexing::kAfter ? base : moved,
                 access.bytes);
  if (access.indexing != Indexing::kNone) reading.WriteBack(moved);
  semantics.is_copy = !semantics.has_vector_data && access.bytes <= 4 &&
                      access.direction != Direction::kBoth;
  semantics.sign_extends = reading.name().contains("LDRS");
}

}  // namespace mca
