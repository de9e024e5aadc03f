#include "mca/isa/mips/semantics.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/MathExtras.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {
namespace {

// The names are in upper case. An access to the left or the right part of a
// word counts as one to the byte that it names.
constexpr std::pair<llvm::StringRef, uint16_t> kSizes[] = {
    {"LDI_* SDBBP* SDIV* SHF_* SHILO* SHL* SHR* [LS]WM* LWRXPC*", 0},
    {"LD_? ST_?", 16},
    {"LB* SB* [LS][WD][LR] [LS][WD][LR][E6_]*", 1},
    {"LH* SH*", 2},
    {"LD* SD* LLD* SCD* [LS]UXC1* [LS]WP_*", 8},
    {"LW* SW* LL* SC*", 4}};

enum class Linear : uint8_t {
  kNo,
  kAddNumber,
  kAdd,
  kSubtract,
  kCopy,
  kUpper,
  kShift,
  kShiftAdd,
  kCompare,
  kJump,
};

constexpr std::pair<llvm::StringRef, Linear> kLinear[] = {
    {"ADDIU ADDI DADDIU DADDI ADDIU_MM*", Linear::kAddNumber},
    {"ADDU ADD DADDU DADD ADDU_MM*", Linear::kAdd},
    {"SUBU SUB DSUBU DSUB SUBU_MM*", Linear::kSubtract},
    {"OR OR64 MOVE16_*", Linear::kCopy},
    {"LUI* AUI AUI_MMR6 DAUI", Linear::kUpper},
    {"SLL DSLL SLL_MM*", Linear::kShift},
    {"LSA LSA_R6 DLSA DLSA_R6", Linear::kShiftAdd},
    {"SLTIU SLTIU64", Linear::kCompare},
    {"JR JR64 JR_* JRC* JR16* JALR* JIC* JIALC*", Linear::kJump}};

struct Form {
  uint16_t bytes = 0;
  Direction direction = Direction::kLoad;
  Linear linear = Linear::kNo;
  bool moves_no_data = false;
};

// The address is the last two operands, apart from an old value to merge with.
void ReadAccess(const Form& form, Reading& reading) {
  const int marked = reading.FirstMemoryOperand();
  const unsigned first = marked >= 0 ? marked : reading.last() - 1;
  LinearValue address = {.base = reading.Variable(first),
                         .index = reading.Variable(first + 1),
                         .offset = reading.Constant(first + 1)};
  if (reading.name().contains("PC"))
    address = {.offset = reading.Relative(1, 1, reading.source().location)};
  if (reading.name() == "LWXS_MM") address.scale = 4;
  reading.Access(form.direction, address, form.bytes);
  Semantics& semantics = reading.semantics();
  semantics.has_vector_data = form.bytes == 16 || reading.name().contains("C1");
  semantics.is_copy = !semantics.has_vector_data && reading.last() == 2;
}

std::optional<LinearValue> ResultOf(Linear linear, Reading& reading) {
  const RegisterId first = reading.Variable(1);
  const RegisterId second = reading.Variable(2);
  switch (linear) {
    case Linear::kAddNumber:
      return LinearValue{.base = first, .offset = reading.Constant(2)};
    case Linear::kCopy:
      if (first != 0 && second != 0) break;
      [[fallthrough]];
    case Linear::kAdd:
    case Linear::kSubtract:
      return LinearValue{first, second, linear == Linear::kSubtract ? -1 : 1};
    case Linear::kUpper:
      return LinearValue{.base = first,
                         .offset = static_cast<uint64_t>(llvm::SignExtend64<32>(
                             reading.Constant(reading.last(), 1 << 16)))};
    case Linear::kShift:
      if (reading.Constant(2) > 30) break;
      return LinearValue{.index = first, .scale = 1 << reading.Constant(2)};
    case Linear::kShiftAdd:
      return LinearValue{second, first, 1 << (reading.Number(3) & 7)};
    case Linear::kCompare:
      reading.Bound(first, reading.Number(2));
      break;
    case Linear::kJump:
      reading.semantics().jump = {
          .base = reading.Variable(reading.desc().getNumDefs())};
      break;
    case Linear::kNo:
      break;
  }
  return std::nullopt;
}

class MipsSemantics : public CachingReader<Form> {
 public:
  explicit MipsSemantics(const Target& target)
      : temporary_(target.FindRegister("AT")),
        integers_(*llvm::find_if(
            target.registers().regclasses(),
            [&](const llvm::MCRegisterClass& each) {
              return llvm::StringRef(
                         target.registers().getRegClassName(&each)) == "GPR32";
            })) {}

 private:
  Form Learn(const Reading& first) override {
    const std::string name = first.name().upper();
    Form form = {.bytes = LookUp(name, kSizes).value_or(0),
                 .linear = LookUp(name, kLinear).value_or(Linear::kNo)};
    if (name.starts_with('S')) form.direction = Direction::kStore;
    if (first.inst().getNumOperands() < 2) form.bytes = 0;
    // The others that LLVM marks only use the DSP's control register.
    form.moves_no_data =
        !MatchesAny(name, "[LS]W* SAVE* RESTORE*") && form.bytes == 0;
    return form;
  }

  CommonBehaviour Apply(const Form& form, Reading& reading) override {
    if (form.bytes != 0) ReadAccess(form, reading);
    if (const std::optional<LinearValue> value = ResultOf(form.linear, reading))
      reading.Update(reading.Variable(0), *value);
    // The disassembler leaves out the old value that some merge with.
    const llvm::MCInstrDesc& desc = reading.desc();
    if (desc.getNumDefs() != 0 &&
        desc.getOperandConstraint(desc.getNumOperands() - 1,
                                  llvm::MCOI::TIED_TO) == 0)
      reading.AddRead(reading.Variable(0));
    // LLVM has branches clobber it, as their long forms do.
    if (reading.desc().isBranch()) reading.RemoveWrites(temporary_);
    // Its 32-bit opcodes write the whole register.
    for (RegisterWrite& write : reading.instruction().writes)
      write.clears_super_registers |= integers_.contains(write.reg);
    return {.moves_no_data = form.moves_no_data};
  }

  RegisterId temporary_;
  const llvm::MCRegisterClass& integers_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeMipsSemantics(const Target& target) {
  return std::make_unique<MipsSemantics>(target);
}

}  // namespace mca
