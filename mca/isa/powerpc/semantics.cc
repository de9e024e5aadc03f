#include "mca/isa/powerpc/semantics.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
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

// The names are without the L or ST, and the P of a prefixed form. An access
// of variable length counts with the most that it can have.
constexpr std::pair<llvm::StringRef, uint16_t> kSizes[] = {
    {"VSL VSR A A8 I I8 IS IS8 XVKQ OP SW?", 0},
    {"XVP*", 32},
    {"VEBX XSIB* XVRBX B*", 1},
    {"VEHX XSIH* XVRHX H*", 2},
    {"VEWX XSIW* XVRWX XVWSX XSSP* FS* FIW* W* MW", 4},
    {"XVRDX XVDSX XSD* FD* D*", 8},
    {"V* XV* Q*", 16}};

constexpr std::pair<llvm::StringRef, uint16_t> kSignalSizes[] = {
    {"EVLD* EVSTD*", 8}, {"EVLH*", 2}, {"EVLW* EVSTW* SPE*", 4}};

// LLVM marks these as loads or stores to keep them in order.
constexpr llvm::StringRef kMoveNoData =
    "DARN M[FT]* DCB[AIFST]* ICB* DSS* DST* *SYNC NOP EnforceIEIO SET* T*";

enum class Linear : uint8_t {
  kNo,
  kImmediate,
  kUpperImmediate,
  kRelative,
  kSum,
  kDifference,
  kCopy,
  kShift,
  kCompare,
  kSpecial,
  kBranch,
};

constexpr std::pair<llvm::StringRef, Linear> kLinear[] = {
    {"ADDI ADDI8 ADDIC ADDIC_rec LI LI8 LA LA8 PADDI PADDI8 PLI PLI8",
     Linear::kImmediate},
    {"ADDIS ADDIS8 LIS LIS8", Linear::kUpperImmediate},
    {"PADDIpc PADDI8pc PLApc PLA8pc", Linear::kRelative},
    {"ADD4 ADD8 ADD4TLS ADD8TLS*", Linear::kSum},
    {"SUBF SUBF8", Linear::kDifference},
    {"OR OR8 EXTSW", Linear::kCopy},
    {"RLDIC RLDICR RLWINM RLWINM8", Linear::kShift},
    {"CMPLWI CMPLDI", Linear::kCompare},
    {"M[FT]SPR* M[FT]CTR* M[FT]LR*", Linear::kSpecial},
    {"gBC* BCTR* BCCCTR*", Linear::kBranch}};

struct Form {
  uint16_t bytes = 0;
  Direction direction = Direction::kLoad;
  Linear linear = Linear::kNo;
  bool moves_no_data = false;
};

class PowerPcSemantics : public CachingReader<Form> {
 public:
  explicit PowerPcSemantics(const Target& target)
      : counter_(target.FindRegister("CTR")),
        link_(target.FindRegister("LR")) {}

 private:
  Form Learn(const Reading& first) override {
    const llvm::StringRef name = first.name();
    Form form = {.linear = LookUp(name, kLinear).value_or(Linear::kNo)};
    llvm::StringRef stem = name;
    stem.consume_front("P");
    const bool stores = stem.consume_front("ST");
    if (form.linear == Linear::kNo && (stores || stem.consume_front("L"))) {
      form.bytes = LookUp(stem, kSizes).value_or(0);
    } else {
      form.bytes = LookUp(name, kSignalSizes).value_or(0);
    }
    if (name.contains("ST")) form.direction = Direction::kStore;
    if (stem == "DAT" || stem == "WAT") form.direction = Direction::kBoth;
    form.moves_no_data = form.bytes == 0 && MatchesAny(name, kMoveNoData);
    return form;
  }

  CommonBehaviour Apply(const Form& form, Reading& reading) override {
    if (form.bytes != 0) ReadAccess(form, reading);
    if (form.linear == Linear::kSpecial) {
      ReadSpecial(reading);
    } else if (form.linear == Linear::kBranch) {
      ReadBranch(reading);
    } else if (const auto value = ResultOf(form.linear, reading)) {
      reading.Update(reading.Register(0), *value);
    }
    // LLVM has a second register for the whole of each, and opcodes name
    // either.
    for (RegisterWrite& write : reading.instruction().writes) {
      write.reg = Unified(write.reg, reading);
      write.clears_super_registers =
          !reading.NameOf(write.reg).starts_with("CR");
    }
    for (RegisterRead& read : reading.instruction().reads)
      read.reg = Unified(read.reg, reading);
    return {.moves_no_data = form.moves_no_data};
  }

  RegisterId Unified(RegisterId reg, const Reading& reading) const {
    const llvm::StringRef name = reading.NameOf(reg);
    return name == "CTR8" ? counter_ : name == "LR8" ? link_ : reg;
  }

  // After the data come an offset and a base, or a base and an index.
  static void ReadAccess(const Form& form, Reading& reading) {
    const llvm::StringRef name = reading.name();
    const llvm::MCInstrDesc& desc = reading.desc();
    const bool is_short = name.ends_with("onlypc");
    unsigned first = reading.last() - (is_short ? 0 : 1);
    LinearValue address;
    if (reading.Register(first) == 0) {
      const bool is_relative = name.ends_with("pc") && !name.ends_with("nopc");
      address = {.base = reading.Variable(first + 1),
                 .offset = reading.Relative(
                     first, 1, is_relative ? reading.source().location : 0)};
    } else {
      // The second is otherwise a length, a function or the thread pointer.
      const bool has_index =
          desc.operands().back().OperandType == llvm::MCOI::OPERAND_MEMORY ||
          name.ends_with("CIX");
      address = {reading.Variable(first),
                 has_index ? reading.Variable(first + 1) : RegisterId{0}};
      if (address.base == 0) std::swap(address.base, address.index);
    }
    const unsigned registers =
        name.ends_with("MW")
            ? 32 - reading.target().registers().getEncodingValue(
                       reading.Register(0))
            : 1;
    reading.Access(form.direction, address, form.bytes * registers);
    for (unsigned i = first; i < desc.getNumOperands(); ++i) {
      if (desc.getOperandConstraint(i, llvm::MCOI::TIED_TO) >= 0 &&
          desc.operands()[i].OperandType == llvm::MCOI::OPERAND_MEMORY) {
        reading.WriteBack(address);
      }
    }
    Semantics& semantics = reading.semantics();
    const llvm::StringRef data = reading.NameOf(reading.Register(
        semantics.writes_back && form.direction == Direction::kStore ? 1 : 0));
    semantics.has_vector_data =
        !data.starts_with("R") && !data.starts_with("X");
    semantics.is_copy = !semantics.has_vector_data && registers == 1;
  }

  static std::optional<LinearValue> ResultOf(Linear linear, Reading& reading) {
    const RegisterId first = reading.Variable(1);
    const RegisterId second = reading.Variable(2);
    switch (linear) {
      case Linear::kImmediate:
        return LinearValue{.base = first,
                           .offset = reading.Constant(reading.last())};
      case Linear::kUpperImmediate:
        // The lower part brings all of a symbol.
        if (reading.has_reference()) return LinearValue();
        return LinearValue{
            .base = first,
            .offset = static_cast<uint64_t>(llvm::SignExtend64<32>(
                reading.Constant(reading.last(), 1 << 16)))};
      case Linear::kRelative:
        return LinearValue{.offset = reading.Relative(
                               reading.last(), 1, reading.source().location)};
      case Linear::kSum:
        return LinearValue{first, second};
      case Linear::kDifference:
        return LinearValue{second, first, -1};
      case Linear::kCopy:
        if (second != 0 && second != first) break;
        return LinearValue{.base = first};
      case Linear::kShift: {
        // The mask must keep the shifted bits from the lowest up.
        const int64_t shift = reading.Number(2);
        const int64_t end = reading.Number(reading.last());
        const llvm::StringRef name = reading.name();
        const bool is_shift = name == "RLDIC" ? end + shift <= 32
                              : name == "RLDICR"
                                  ? end + shift == 63
                                  : end + shift == 31 && reading.Number(3) == 0;
        if (!is_shift || shift > 30) break;
        return LinearValue{.index = first, .scale = 1 << shift};
      }
      case Linear::kCompare:
        reading.Bound(first, reading.Number(2) + 1);
        break;
      default:
        break;
    }
    return std::nullopt;
  }

  void ReadSpecial(Reading& reading) const {
    const llvm::StringRef name = reading.name();
    const bool writes = name.starts_with("MT");
    int64_t number = name.contains("CTR") ? kCounterNumber : kLinkNumber;
    if (name.contains("SPR")) number = reading.Number(writes ? 0 : 1);
    if (number != kCounterNumber && number != kLinkNumber) return;
    const RegisterId special = number == kCounterNumber ? counter_ : link_;
    Instruction& instruction = reading.instruction();
    instruction.may_load = instruction.may_store = false;
    if (writes) {
      instruction.writes = {{.reg = special, .result = 0}};
      reading.Update(special, {.base = reading.Register(reading.last())});
    } else {
      instruction.reads = {{.reg = special}};
      reading.Update(reading.Register(0), {.base = special});
    }
  }

  // LLVM has every general branch count down.
  void ReadBranch(Reading& reading) const {
    const llvm::StringRef name = reading.name();
    const bool goes_to_counter = name.contains("CTR");
    if (goes_to_counter) reading.semantics().jump = {.base = counter_};
    if (!name.starts_with("g")) return;
    if ((reading.Number(0) & kIgnoresCounter) != 0) {
      reading.RemoveWrites(counter_);
      if (!goes_to_counter) reading.RemoveReads(counter_);
    }
    if ((reading.Number(0) & kIgnoresCondition) != 0)
      reading.RemoveReads(reading.Register(name.ends_with("at") ? 2 : 1));
    if (name == "gBCL")
      reading.Update(link_, {.offset = reading.source().location + 4});
  }

  RegisterId counter_;
  RegisterId link_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakePowerPcSemantics(const Target& target) {
  return std::make_unique<PowerPcSemantics>(target);
}

}  // namespace mca
