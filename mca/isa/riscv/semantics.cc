#include "mca/isa/riscv/semantics.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/MathExtras.h"
#include "mca/isa/feature_fusions.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/riscv/vector_semantics.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {
namespace {

template <int64_t kLeast, int64_t kMost = kLeast>
bool HasNumber(const Reading& reading) {
  return !reading.has_reference() && reading.Number(2) >= kLeast &&
         reading.Number(2) <= kMost;
}

constexpr FusionRule kIntoFirst = {.fusion = Fusion::kIntoFirst,
                                   .needs_same_destination = true};
constexpr FusionRule kIntoLoad = {.fusion = Fusion::kIntoSecond,
                                  .needs_same_destination = true};
constexpr llvm::StringRef kLoads =
    "LB LH LW LD LBU LHU LWU C_LBU C_LH C_LHU C_LW C_LD";
constexpr llvm::StringRef kAdds = "ADD C_ADD";
constexpr llvm::StringRef kLeft = "SLLI C_SLLI";
constexpr llvm::StringRef kRight = "SRLI C_SRLI";
constexpr FeatureFusion kFusions[] = {
    {"lui-addi-fusion",
     {"LUI C_LUI"},
     {"ADDI ADDIW C_ADDI C_ADDIW"},
     kIntoFirst},
    {"auipc-addi-fusion", {"AUIPC"}, {"ADDI C_ADDI"}, kIntoFirst},
    {"zexth-fusion",
     {kLeft, HasNumber<48>},
     {kRight, HasNumber<48>},
     kIntoFirst},
    {"zextw-fusion",
     {kLeft, HasNumber<32>},
     {kRight, HasNumber<32>},
     kIntoFirst},
    {"shifted-zextw-fusion",
     {kLeft, HasNumber<32>},
     {kRight, HasNumber<0, 31>},
     kIntoFirst},
    {"bfext-fusion", {kLeft}, {kRight}, kIntoFirst},
    {"ld-add-fusion", {kAdds}, {"LD C_LD", HasNumber<0>}, kIntoLoad},
    {"add-load-fusion", {kAdds}, {kLoads, HasNumber<0>}, kIntoLoad},
    {"addi-load-fusion", {"ADDI C_ADDI"}, {kLoads}, kIntoLoad},
    {"auipc-load-fusion", {"AUIPC"}, {kLoads}, kIntoLoad},
    {"lui-load-fusion", {"LUI C_LUI"}, {kLoads}, kIntoLoad},
    {"shxadd-load-fusion", {"SH?ADD SH?ADD_UW"}, {kLoads}, kIntoLoad}};

// The operands of a scalar access, after its data.
enum class Addressing : uint8_t {
  kNone,
  kOffset,     // A base and perhaps an offset.
  kShifted,    // A base, an index and its shift.
  kPostIndex,  // A base, and a number or a register to add afterwards.
  kStepAfter,  // A base, a number and its shift, added after or before.
  kStepBefore,
  kPair,  // A base and an offset in pairs.
};

constexpr std::pair<llvm::StringRef, Addressing> kAddressings[] = {
    {"TH_*IA", Addressing::kStepAfter},
    {"TH_*IB", Addressing::kStepBefore},
    {"TH_[LS][DW]D TH_LWUD", Addressing::kPair},
    {"TH_* QC_[LS]R[BHW]* CV_*_rr", Addressing::kShifted},
    {"CV_*_inc", Addressing::kPostIndex},
    {"QC_*WM* *CM_P* QC_C_MI* NDS_* SF_* *SSP* PREFETCH* MIPS_PREF CBO* Insn*",
     Addressing::kNone}};

constexpr std::pair<llvm::StringRef, uint16_t> kSizes[] = {
    {"*AMO*_B* H[LS]V*_B*", 1},
    {"*AMO*_H* H[LS]V*_H*", 2},
    {"*AMO*_W* H[LS]V*_W* LR_W* SC_W* CV_ELW", 4},
    {"*AMO*_D* H[LS]V*_D* LR_D* SC_D* TH_[LS]WD TH_LWUD MIPS_?WP", 8},
    {"*AMO*_Q* TH_[LS]DD MIPS_?DP", 16}};

// From a name such as LHU, C_FSDSP or TH_LURW.
uint16_t SizeOf(llvm::StringRef name) {
  if (const std::optional<uint16_t> size = LookUp(name, kSizes)) return *size;
  for (const llvm::StringRef prefix :
       {"QC_E_", "QC_", "QK_", "CV_", "TH_", "C_"})
    name.consume_front(prefix);
  const size_t letter = name.find_first_of("BHWDQ");
  if (letter == llvm::StringRef::npos) return 0;
  return 1 << llvm::StringRef("BHWDQ").find(name[letter]);
}

struct Form {
  Addressing addressing = Addressing::kNone;
  uint16_t bytes = 0;
  uint8_t base = 0;  // Its operand.
  int scale = 0;     // Of the last register, if the result is linear.
  std::optional<VectorForm> vector;
  CommonBehaviour behaviour;
};

class RiscvSemantics : public CachingReader<Form> {
 public:
  RiscvSemantics(const Target& target, const llvm::MCSubtargetInfo& subtarget)
      : fusions_(subtarget, kFusions),
        first_vector_(target.FindRegister("V0")) {}

  std::span<const FusionRule> fusions() const override {
    return fusions_.rules();
  }

 private:
  Form Learn(const Reading& first) override {
    llvm::StringRef name = first.name();
    Form form = {.vector = VectorForm::Of(first),
                 .behaviour = fusions_.BehaviourOf(name)};
    if (form.vector) return form;
    if (first.desc().mayLoad() || first.desc().mayStore()) {
      form.addressing =
          LookUp(name, kAddressings).value_or(Addressing::kOffset);
      form.bytes = SizeOf(name);
      form.base = BaseOperand(first, form.addressing);
      form.behaviour.moves_no_data =
          MatchesAny(name, "PREFETCH* MIPS_PREF CBO_CLEAN CBO_FLUSH CBO_INVAL");
      return form;
    }
    name.consume_front("C_");
    name.consume_back("_UW");
    name.consume_back("W");
    form.scale = llvm::StringSwitch<int>(name)
                     .Cases({"ADD", "ADDI", "ADDI16SP", "ADDI4SPN", "MV", "LI",
                             "SLLI", "PseudoAddTPRel"},
                            1)
                     .Case("SUB", -1)
                     .Case("SH1ADD", 2)
                     .Case("SH2ADD", 4)
                     .Case("SH3ADD", 8)
                     .Default(0);
    return form;
  }

  static unsigned BaseOperand(const Reading& first, Addressing addressing) {
    if (first.FirstMemoryOperand() >= 0) return first.FirstMemoryOperand();
    const bool has_two = addressing == Addressing::kOffset ||
                         addressing == Addressing::kPostIndex;
    return first.last() - (has_two ? 1 : 2);
  }

  CommonBehaviour Apply(const Form& form, Reading& reading) override {
    if (form.vector) {
      ReadVectorInstruction(*form.vector, first_vector_, reading);
    } else if (form.addressing != Addressing::kNone) {
      ReadAccess(form, reading);
    } else if (form.scale != 0) {
      ReadSum(form.scale, reading);
    } else {
      ReadOther(reading);
    }
    return fusions_.Check(form.behaviour, reading);
  }

  static void ReadAccess(const Form& form, Reading& reading) {
    const unsigned next = form.base + 1;
    const Instruction& instruction = reading.instruction();
    LinearValue address = {.base = reading.Variable(form.base)};
    LinearValue moved = address;
    const int64_t shift = reading.Number(next + 1) & 7;
    moved.index = reading.Variable(next);
    moved.scale = 1 << shift;
    moved.offset = reading.Constant(next, int64_t{1} << shift);
    const bool moves_after = form.addressing == Addressing::kPostIndex ||
                             form.addressing == Addressing::kStepAfter;
    const Direction own =
        instruction.may_store ? Direction::kStore : Direction::kLoad;
    const bool is_atomic = instruction.may_load && instruction.may_store;
    reading.Access(is_atomic ? Direction::kBoth : own,
                   moves_after ? address : moved, form.bytes);
    if (moves_after || form.addressing == Addressing::kStepBefore)
      reading.WriteBack(moved);
    reading.semantics().has_vector_data =
        reading.NameOf(reading.Register(0)).starts_with("F");
    reading.semantics().is_copy = !is_atomic && form.base == 1;
  }

  static void ReadSum(int scale, Reading& reading) {
    const bool has_constant = reading.Register(2) == 0;
    const uint64_t constant =
        has_constant ? reading.Constant(reading.last()) : 0;
    LinearValue value = {reading.Variable(1), reading.Variable(2), scale,
                         constant};
    if (scale > 1) std::swap(value.base, value.index);
    if (reading.name().contains("SLLI")) {
      if (constant > 30) return;
      value = {.index = value.base, .scale = 1 << constant};
    }
    reading.Update(reading.Variable(0), value);
  }

  static void ReadOther(Reading& reading) {
    const llvm::StringRef name = reading.name();
    if (name == "LUI" || name == "C_LUI" || name == "AUIPC") {
      const Reference& reference = reading.source().reference;
      uint64_t value = llvm::SignExtend64<32>(
          static_cast<uint64_t>(reading.Number(1)) << 12);
      if (name == "AUIPC" && !reference.is_set)
        value += reading.source().location;
      reading.Update(reading.Variable(0), {.offset = value + reference.value});
    } else if (name == "JALR") {
      reading.semantics().jump = {.base = reading.Variable(1),
                                  .offset = reading.Constant(2)};
    } else if (name == "C_JR" || name == "C_JALR") {
      reading.semantics().jump = {.base = reading.Variable(0)};
    }
  }

  FeatureFusions fusions_;
  RegisterId first_vector_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeRiscvSemantics(
    const Target& target, const llvm::MCSubtargetInfo& subtarget) {
  return std::make_unique<RiscvSemantics>(target, subtarget);
}

}  // namespace mca
