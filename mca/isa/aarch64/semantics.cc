#include "mca/isa/aarch64/semantics.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/aarch64/accesses.h"
#include "mca/isa/feature_fusions.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

// A last operand of 0 is no shift; with an immediate, any shift will do.
bool IsUnshifted(const Reading& reading) {
  return !reading.name().ends_with("rs") ||
         reading.Number(reading.last()) % 64 == 0;
}

bool OnlyCompares(const Reading& reading) {
  return reading.Variable(0) == 0 && IsUnshifted(reading);
}

bool OnlySets(const Reading& reading) {
  return reading.Variable(1) == 0 && reading.Variable(2) == 0;
}

template <int kShift>
bool IsShiftedBy(const Reading& reading) {
  return reading.Number(reading.last()) == kShift;
}

constexpr FusionRule kWithBranch = {.fusion = Fusion::kIntoSecond};
constexpr FusionRule kInPlace = {.fusion = Fusion::kIntoFirst,
                                 .needs_same_destination = true};
constexpr llvm::StringRef kFlagSetters =
    "ADDS[WX]r[is] SUBS[WX]r[is] ANDS[WX]r[is] BICS[WX]rs";
constexpr FeatureFusion::Side kComparison = {"SUBS[WX]r[is]", OnlyCompares};
constexpr FeatureFusion kFusions[] = {
    {"arith-bcc-fusion", {kFlagSetters, IsUnshifted}, {"Bcc"}, kWithBranch},
    {"cmp-bcc-fusion", {kFlagSetters, OnlyCompares}, {"Bcc"}, kWithBranch},
    {"arith-cbz-fusion",
     {"ADD[WX]r[is] SUB[WX]r[is] AND[WX]r[is] ORR[WX]r[is] EOR[WX]r[is] "
      "BIC[WX]rs",
      IsUnshifted},
     {"CBZ? CBNZ?"},
     kWithBranch},
    {"fuse-aes", {"AESErr"}, {"AESMCrr"}, kInPlace},
    {"fuse-aes", {"AESDrr"}, {"AESIMCrr"}, kInPlace},
    {"fuse-crypto-eor", {"AESErr AESDrr PMULLv*"}, {"EORv16i8"}, kInPlace},
    {"fuse-adrp-add", {"ADRP"}, {"ADDXri"}, kInPlace},
    {"fuse-literals", {"MOVZ?i"}, {"MOVK?i", IsShiftedBy<16>}, kInPlace},
    {"fuse-literals",
     {"MOVKXi", IsShiftedBy<32>},
     {"MOVKXi", IsShiftedBy<48>},
     kInPlace},
    {"fuse-csel", kComparison, {"CSEL?r"}, {}},
    {"fuse-cset", kComparison, {"CSINC?r", OnlySets}, {}}};

// How the result follows from the operands, if linearly.
enum class Linear : uint8_t {
  kNo,
  kImmediate,
  kShifted,
  kExtended,
  kCopy,
  kSet,
  kKeep,
  kBitField,
  kMask,
  kAddress,
  kPage,
  kElements,
  kVectors,
  kJump,
};

constexpr std::pair<llvm::StringRef, Linear> kLinear[] = {
    {"ADD{,S}[WX]ri SUB{,S}[WX]ri", Linear::kImmediate},
    {"ADD{,S}[WX]rs SUB{,S}[WX]rs", Linear::kShifted},
    {"ADD{,S}[WX]rx* SUB{,S}[WX]rx*", Linear::kExtended},
    {"ORR[WX]rs", Linear::kCopy},
    {"MOVZ?i", Linear::kSet},
    {"MOVK?i", Linear::kKeep},
    {"UBFM?ri SBFMXri", Linear::kBitField},
    {"AND[WX]ri", Linear::kMask},
    {"ADR", Linear::kAddress},
    {"ADRP", Linear::kPage},
    {"INC?_XPiI DEC?_XPiI CNT?_XPiI", Linear::kElements},
    {"ADDVL_XXI ADDPL_XXI RDVLI_XI", Linear::kVectors},
    {"BR BLR BRA* BLRA*", Linear::kJump}};

// LLVM marks these as loads or stores to keep them in order, or since they read
// a control register. Tags are no data.
constexpr llvm::StringRef kMoveNoData =
    "CLREX DMB DSB* ISB HINT NOP SB TSB PRF* RPRFM ?DFFR* WRFFR SETFFR LDG* "
    "STG* ST2G* BF* F* EXTRACT_* MOVA* MOVT* LUTI* IRG TCANCEL TCOMMIT TSTART "
    "TTEST STSHH";

struct Form {
  AArch64Access access;
  Linear linear = Linear::kNo;
  CommonBehaviour behaviour;
};

std::optional<LinearValue> SumOf(Linear linear, Reading& reading) {
  const int sign = reading.name().starts_with("SUB") ? -1 : 1;
  const RegisterId base = reading.Variable(1);
  // A shift is its kind times 64 plus its amount, and an extension times 8.
  const uint64_t shift = reading.Number(reading.last());
  if (linear == Linear::kExtended) {
    constexpr uint64_t kSignedByte = 4;
    reading.semantics().sign_extends = shift / 8 - kSignedByte < 2;
    return LinearValue{base, reading.Variable(2), sign * (1 << shift % 8)};
  }
  if (shift > 30) return std::nullopt;
  if (linear == Linear::kShifted)
    return LinearValue{base, reading.Variable(2), sign * (1 << shift)};
  const uint64_t constant = reading.Constant(2, int64_t{1} << shift);
  if (sign < 0 && reading.Variable(0) == 0) reading.Bound(base, constant + 1);
  return LinearValue{.base = base, .offset = sign * constant};
}

// Indices are assumed not to overflow, so extending a word changes nothing.
std::optional<LinearValue> BitFieldOf(Reading& reading) {
  const int64_t bits = reading.name().contains('X') ? 64 : 32;
  const int64_t rotation = reading.Number(2);
  const int64_t top = reading.Number(3);
  const int64_t shift = (bits - rotation) % bits;
  if ((top < rotation || rotation == 0) && shift <= 30 &&
      top >= std::min<int64_t>(31, bits - 1 - shift)) {
    return LinearValue{.index = reading.Variable(1), .scale = 1 << shift};
  }
  if (top >= rotation && top - rotation < 16)
    reading.Bound(reading.Variable(0), uint64_t{2} << (top - rotation));
  return std::nullopt;
}

std::optional<LinearValue> LengthOf(Linear linear, const Reading& reading) {
  const llvm::StringRef name = reading.name();
  const uint64_t count = reading.Number(reading.last());
  uint64_t step = name.starts_with("ADDPL") ? kSveBytes / 8 : kSveBytes;
  if (linear == Linear::kElements) {
    constexpr int64_t kAllElements = 31;
    if (reading.Number(reading.last() - 1) != kAllElements) return std::nullopt;
    step >>= llvm::StringRef("BHWD").find(name[3]);
  }
  return LinearValue{
      .base = reading.Variable(1),
      .offset = (name.starts_with("DEC") ? -count : count) * step};
}

std::optional<LinearValue> ResultOf(Linear linear, Reading& reading) {
  constexpr uint64_t kPage = 4096;
  const Location location = reading.source().location;
  const int64_t unit = int64_t{1} << (reading.Number(reading.last()) & 48);
  switch (linear) {
    case Linear::kImmediate:
    case Linear::kShifted:
    case Linear::kExtended:
      return SumOf(linear, reading);
    case Linear::kCopy:
      if (reading.Variable(1) != 0 || reading.Number(3) != 0) break;
      return LinearValue{.base = reading.Variable(2)};
    case Linear::kSet:
      return LinearValue{.offset = reading.Constant(1, unit)};
    case Linear::kKeep:
      // Compilers fill in only bits that are still clear.
      return LinearValue{.base = reading.Variable(1),
                         .offset = reading.Constant(2, unit)};
    case Linear::kBitField:
      return BitFieldOf(reading);
    case Linear::kMask:
      // Without a rotation, the field is the number of low ones less 1.
      if (const int64_t ones = reading.Number(2) % 4096; ones < 15)
        reading.Bound(reading.Variable(0), uint64_t{2} << ones);
      break;
    case Linear::kAddress:
      return LinearValue{.offset = reading.Relative(1, 1, location)};
    case Linear::kPage:
      return LinearValue{
          .offset = reading.Relative(1, reading.has_reference() ? 0 : kPage,
                                     location & -kPage)};
    case Linear::kElements:
    case Linear::kVectors:
      return LengthOf(linear, reading);
    case Linear::kJump:
      reading.semantics().jump = {.base = reading.Variable(0)};
      break;
    case Linear::kNo:
      break;
  }
  return std::nullopt;
}

class AArch64Semantics : public CachingReader<Form> {
 public:
  explicit AArch64Semantics(const llvm::MCSubtargetInfo& subtarget)
      : fusions_(subtarget, kFusions) {}

  std::span<const FusionRule> fusions() const override {
    return fusions_.rules();
  }

 private:
  Form Learn(const Reading& first) override {
    const llvm::StringRef name = first.name();
    Form form = {.behaviour = fusions_.BehaviourOf(name)};
    if (first.desc().mayLoad() || first.desc().mayStore()) {
      form.access = AArch64Access::Parse(name);
      form.behaviour.moves_no_data =
          !form.access.is_known() && MatchesAny(name, kMoveNoData);
    } else {
      form.linear = LookUp(name, kLinear).value_or(Linear::kNo);
    }
    return form;
  }

  CommonBehaviour Apply(const Form& form, Reading& reading) override {
    if (form.access.is_known()) {
      ReadAArch64Access(form.access, reading);
    } else if (form.linear != Linear::kNo) {
      if (const std::optional<LinearValue> value =
              ResultOf(form.linear, reading))
        reading.Update(reading.Variable(0), *value);
    }
    return fusions_.Check(form.behaviour, reading);
  }

  FeatureFusions fusions_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeAArch64Semantics(
    const llvm::MCSubtargetInfo& subtarget) {
  return std::make_unique<AArch64Semantics>(subtarget);
}

}  // namespace mca
