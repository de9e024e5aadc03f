#include "mca/isa/arm/semantics.h"

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "llvm/ADT/StringRef.h"
#include "mca/isa/arm/accesses.h"
#include "mca/isa/arm/state.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {
namespace {

// The inputs of an instruction whose result is linear in them.
enum class Linear : uint8_t {
  kNo,
  kNumber,   // A register, or none for a move, and a number.
  kRotated,  // The same, with the number as Arm mode encodes it.
  kWords,    // The same, with a number of words.
  kRegister,
  kShifted,  // Registers, and a shift of the last.
  kShift,    // A register and a number to shift it by.
  kUpperHalf,
  kAddress,
  kJump,
};

constexpr std::pair<llvm::StringRef, Linear> kLinear[] = {
    {"ADDri SUBri MOVi CMPri ANDri", Linear::kRotated},
    {"t2{ADD,SUB}{ri,ri12,spImm,spImm12} t{ADD,SUB}i[38] t2MOVi t2MOVi16 "
     "MOVi16 "
     "tMOVi8 tCMPi8 t2CMPri t2ANDri",
     Linear::kNumber},
    {"tADDspi tSUBspi tADDrSPi", Linear::kWords},
    {"ADDrr SUBrr MOVr t2ADDrr t2SUBrr t2MOVr tADDrr tSUBrr tADDhirr tADDspr "
     "tADDrSP tMOVr tMOVSr",
     Linear::kRegister},
    {"ADDrsi SUBrsi MOVsi t2ADDrs t2SUBrs", Linear::kShifted},
    {"tLSLri t2LSLri", Linear::kShift},
    {"MOVTi16 t2MOVTi16", Linear::kUpperHalf},
    {"ADR tADR t2ADR", Linear::kAddress},
    {"BX BX_pred BLX BLX_pred tBX tBLXr", Linear::kJump}};

// LLVM marks these as loads or stores to keep them in order.
constexpr llvm::StringRef kMoveNoData =
    "*CDP* *CLREX *DBG *HINT *DMB *DSB *ISB *SB *UDF t__brkdiv0 *MCR* *MRC* "
    "*MRRC* *PLD* *PLI* *SEL *[SU]{ADD,SUB}{8,16} *[SU]{ASX,SAX} VMRS* VMSR*";

struct Form {
  ArmAccess access;
  Linear linear = Linear::kNo;
  bool moves_no_data = false;
};

std::optional<LinearValue> AddressOf(const Reading& reading) {
  const Location words =
      ProgramCounterOf(reading.source(), reading.target().triple()) &
      ~Location{3};
  if (reading.inst().getOperand(1).isExpr())
    return LinearValue{.offset = reading.Constant(1)};
  const int64_t distance = static_cast<int32_t>(reading.Number(1));
  return LinearValue{.offset =
                         words + distance * (reading.name() == "tADR" ? 4 : 1)};
}

std::optional<LinearValue> ResultOf(Linear linear, Reading& reading) {
  const llvm::StringRef name = reading.name();
  unsigned next = reading.desc().getNumDefs();
  if (linear == Linear::kAddress) return AddressOf(reading);
  if (linear == Linear::kShift) {
    return LinearValue{.index = reading.Register(next),
                       .scale = 1 << reading.Number(next + 1) % 31};
  }
  // A relocation's addend is in both halves.
  if (linear == Linear::kUpperHalf) {
    return LinearValue{.base = reading.Register(next),
                       .offset = reading.Constant(
                           next + 1, reading.has_reference() ? 0 : 1 << 16)};
  }
  LinearValue value = {.scale = name.contains("SUB") ? -1 : 1};
  if (!name.contains("MOV")) value.base = reading.Register(next++);
  if (linear == Linear::kRegister || linear == Linear::kShifted) {
    value.index = reading.Register(next);
    if (linear == Linear::kRegister) return value;
    // Its amount times 8, plus its kind.
    constexpr int64_t kLeft = 2;
    const int64_t shift = reading.Number(next + 1);
    if (shift % 8 != kLeft || shift / 8 > 30) return std::nullopt;
    value.scale *= 1 << shift / 8;
    return value;
  }
  uint64_t constant = reading.Constant(next, linear == Linear::kWords ? 4 : 1);
  if (linear == Linear::kRotated && !reading.has_reference())
    constant = std::rotr<uint32_t>(constant & 255, constant >> 7 & 30);
  if (name.contains("CMP") || name.contains("AND")) {
    reading.Bound(name.contains("CMP") ? value.base : reading.Register(0),
                  constant + 1);
    return std::nullopt;
  }
  value.offset = value.scale * constant;
  return value;
}

class ArmSemantics : public CachingReader<Form> {
 public:
  explicit ArmSemantics(const Target& target)
      : counter_(target.FindRegister("PC")) {}

 private:
  Form Learn(const Reading& first) override {
    Form form = {.access = ArmAccess::Of(first)};
    if (form.access.is_known()) return form;
    form.linear = LookUp(first.name(), kLinear).value_or(Linear::kNo);
    form.moves_no_data = (first.desc().mayLoad() || first.desc().mayStore()) &&
                         MatchesAny(first.name(), kMoveNoData);
    return form;
  }

  CommonBehaviour Apply(const Form& form, Reading& reading) override {
    Semantics& semantics = reading.semantics();
    const bool is_conditional = IsConditional(reading.inst(), reading.desc());
    if (form.access.is_known()) {
      ReadArmAccess(form.access, reading);
      ReadLoadedJump(reading);
    } else if (form.linear == Linear::kJump) {
      semantics.jump = {
          .base = reading.Register(reading.name() == "tBLXr" ? 2 : 0)};
    } else if (form.linear != Linear::kNo) {
      const std::optional<LinearValue> value = ResultOf(form.linear, reading);
      if (reading.Register(0) == counter_) {
        semantics.jump = value;
      } else if (value && !is_conditional) {
        reading.Update(reading.Register(0), *value);
      }
    }
    for (LinearValue* value : {&semantics.load.address, &semantics.update})
      FillInCounter(reading, *value);
    if (semantics.jump) FillInCounter(reading, *semantics.jump);
    // Branches are predicted, so nothing waits for the program counter.
    reading.RemoveReads(counter_);
    if (is_conditional) {
      // Where the condition fails, the old values are the result.
      for (const RegisterWrite& write : reading.instruction().writes) {
        if (write.reg != counter_) reading.AddRead(write.reg);
      }
    }
    return {.moves_no_data = form.moves_no_data};
  }

  void ReadLoadedJump(Reading& reading) const {
    if (reading.name().starts_with("t2TB")) {
      reading.semantics().jump = {counter_, kLoadedValue, 2};
    } else if (reading.Register(0) == counter_ &&
               reading.desc().getNumDefs() != 0) {
      reading.semantics().jump = {.base = kLoadedValue};
    }
  }

  void FillInCounter(const Reading& reading, LinearValue& value) const {
    const Location counter =
        ProgramCounterOf(reading.source(), reading.target().triple());
    if (value.base == counter_) value.offset += counter;
    if (value.index == counter_) value.offset += counter * value.scale;
    if (value.base == counter_) value.base = 0;
    if (value.index == counter_) value.index = 0;
  }

  RegisterId counter_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeArmSemantics(const Target& target) {
  return std::make_unique<ArmSemantics>(target);
}

}  // namespace mca
