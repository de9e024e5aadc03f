// Mnemonics say an operand's size only by custom, so the table goes by the
// Principles of Operation. Its first row that matches holds.

#include "mca/isa/systemz/semantics.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

constexpr std::pair<llvm::StringRef, uint16_t> kSizes[] = {
    {"IC IC32 IC32Y ICY STC STCH STCY LB LBH LGB LLC LLCH LLGC CLI CLIY TM TMY "
     "MVI MVIY NI NIY OI OIY XI XIY TS VLEB VSTEB VLLEZB VLREPB",
     1},
    {"AH AHY AGH SH SHY SGH MH MHY MGH CH CHY CGH CHRL CGHRL CLHRL CLGHRL LH "
     "LHY LHH LGH LLH LLHH LLGH LHRL LGHRL LLHRL LLGHRL STH STHY STHH STHRL "
     "LRVH STRVH CHHSI CLHHSI MVHHI LE16* STE16* VLEH VSTEH VLLEZH VLREPH "
     "VLEBRH VSTEBRH VLLEBRZH VLBRREPH",
     2},
    {"LPQ STPQ CDSG CVBG CVDG LPDG STCKE VL VLAlign VST VSTAlign VLBB VLL VSTL "
     "VLRLR VSTRLR VLBR VLBR[HFGQ] VSTBR* VLER* VSTER*",
     16},
    {"*GF *GFRL *GFAT LLGFSG LLGT* LLZRGF", 4},
    {"AG ALG ALCG SG SLG SLBG NG OG XG MG MLG MSG MSGC DLG DSG CG CLG CGRL "
     "CLGRL LG LGAT LGG LTG LGRL LZRG LRVG STG NTSTG STGRL STRVG CSG CDS CDSY "
     "LOCG* STOCG* LAAG LAALG LANG LAOG LAXG AGSI ALGSI CGHSI CLGHSI MVGHI CVB "
     "CVBY CVD CVDY LPD LD LDY STD STDY [ASMDC]D [ASMDCK]DB AW SW MXD MXDB "
     "M[AS]D M[AS]DB MAY* MY MYH MYL LXD LXDB SQD SQDB BI* STCK STCKF CLGT* "
     "V*G LMG STMG CALG",
     8},
    {"A AY AL ALY ALC S SY SL SLY SLB N NY O OY X XY M MFY ML MS MSY MSC D DL "
     "C "
     "CY CL CLY CHF CLHF CRL CLRL L LY LT LAT LFH LFHAT LRL LRV LZRF ST STY "
     "STFH STRL STRV CS CSY LOC* STOC* LAA LAAL LAN LAO LAX ASI ALSI CHSI "
     "CLFHSI MVHI LE LEY LDE LDE32 LDEB LXE LXEB STE STEY [ASMDC]E [ASDCK]EB "
     "AU "
     "SU MDE MDEB MEE MEEB M[AS]E M[AS]EB SQE SQEB CLT* LFPC STFPC LFAS V*F "
     "VLLEBRZE LM LMY LMH LAM LAMY STM STMY STMH STAM STAMY CAL",
     4},
    {"VLM* VSTM*", 16}};

enum class Extent : uint8_t {
  kUnknown,
  kFixed,
  kRegisters,  // For each from the first operand to the second.
  kMask,       // A byte for each of its bits.
  kElement,    // The last operand says which size.
  kLength,     // Its operand after the address, plus 1.
  kTwoAddresses,
};

constexpr std::pair<llvm::StringRef, Extent> kExtents[] = {
    {"VGE? VSCE? LMD LPD LPDG CAL*", Extent::kUnknown},
    {"LM LM[YHG] LAM* STM STM[YHG] STAM* VLM* VSTM*", Extent::kRegisters},
    {"ICM* STCM* CLM*", Extent::kMask},
    {"VLREP VLLEZ VLBRREP VLLEBRZ", Extent::kElement},
    {"VLRL VSTRL VPKZ VUPKZ", Extent::kLength},
    {"MVC MVN MVZ NC OC XC CLC", Extent::kTwoAddresses}};

enum class Linear : uint8_t {
  kNo,
  kAddress,
  kRelative,
  kSet,
  kCopy,
  kAddNumber,
  kSubtractNumber,
  kAdd,
  kSubtract,
  kAddLoaded,
  kShift,
  kCount,
  kCompare,
};

constexpr std::pair<llvm::StringRef, Linear> kLinear[] = {
    {"LA LAY", Linear::kAddress},
    {"LARL", Linear::kRelative},
    {"LGHI LHI LGFI LLILL LLILF", Linear::kSet},
    {"LGR LR LGFR LLGFR LTGR LTR", Linear::kCopy},
    {"AGHI AHI AGFI AFI ALGFI ALFI AGHIK AHIK", Linear::kAddNumber},
    {"SLGFI SLFI", Linear::kSubtractNumber},
    {"AGR AR ALGR ALR AGFR ALGFR AGRK ARK ALGRK", Linear::kAdd},
    {"SGR SR SLGR SLR SGRK SRK SLGRK", Linear::kSubtract},
    {"AG AGF ALG", Linear::kAddLoaded},
    {"SLLG SLL SLLK", Linear::kShift},
    {"BRCT BRCTG", Linear::kCount},
    {"CLFI CLGFI CLIJ* CLGIJ* CHI CGHI", Linear::kCompare}};

struct Form {
  Extent extent = Extent::kUnknown;
  uint16_t bytes = 0;
  int address = -1;  // Its first operand.
  bool has_index = false;
  Linear linear = Linear::kNo;
  bool moves_no_data = false;
};

LinearValue AddressAt(unsigned first, bool has_index, const Reading& reading) {
  if (reading.desc().operands()[first].OperandType == llvm::MCOI::OPERAND_PCREL)
    return {.offset = reading.Relative(first, 1, reading.source().location)};
  LinearValue address = {.base = reading.Register(first),
                         .offset = reading.Constant(first + 1)};
  if (has_index) address.index = reading.Register(first + 2);
  if (address.base == 0) std::swap(address.base, address.index);
  return address;
}

// The tables name only the first and the last of the registers.
unsigned ReadRange(Reading& reading) {
  const llvm::MCRegisterInfo& registers = reading.target().registers();
  const llvm::MCRegisterClass& all =
      registers.getRegClass(reading.desc().operands()[0].RegClass);
  const unsigned first = registers.getEncodingValue(reading.Register(0));
  const unsigned count =
      (registers.getEncodingValue(reading.Register(1)) - first) %
          all.getNumRegs() +
      1;
  for (const RegisterId reg : all) {
    if ((registers.getEncodingValue(reg) - first) % all.getNumRegs() >= count)
      continue;
    if (reading.instruction().may_load) {
      reading.AddWrite(reg, RegisterWrite::kLastResult);
    } else {
      reading.AddRead(reg);
    }
  }
  return count;
}

// The first is written, except by a comparison. Of what is read, the second
// counts, unless the instruction clears its operand.
void ReadTwoAddresses(Reading& reading) {
  const unsigned bytes = std::max<int64_t>(reading.Number(2), 1);
  const LinearValue to = AddressAt(0, false, reading);
  const LinearValue from = AddressAt(3, false, reading);
  const bool clears = reading.name() == "XC" && to.base == from.base &&
                      to.offset == from.offset;
  if (reading.name() != "CLC") reading.Access(Direction::kStore, to, bytes);
  if (clears) return;
  reading.Access(Direction::kLoad, from, bytes);
  reading.instruction().may_store = reading.name() != "CLC";
}

void ReadAccess(const Form& form, Reading& reading) {
  unsigned bytes = form.bytes;
  const int64_t last = reading.Number(reading.last());
  switch (form.extent) {
    case Extent::kTwoAddresses:
      return ReadTwoAddresses(reading);
    case Extent::kRegisters:
      bytes *= ReadRange(reading);
      break;
    case Extent::kMask:
      bytes = std::max(
          std::popcount<uint64_t>(reading.Number(form.address - 1)), 1);
      break;
    case Extent::kElement:
      bytes = 1 << (last & 3);
      break;
    case Extent::kLength:
      bytes = (last & 15) + 1;
      break;
    default:
      break;
  }
  const Instruction& instruction = reading.instruction();
  const Direction own =
      instruction.may_store ? Direction::kStore : Direction::kLoad;
  reading.Access(
      instruction.may_load && instruction.may_store ? Direction::kBoth : own,
      AddressAt(form.address, form.has_index, reading), bytes);
  const llvm::StringRef name = reading.name();
  reading.semantics().has_vector_data =
      form.address != 0 &&
      !reading.NameOf(reading.Register(0)).starts_with("R");
  reading.semantics().is_copy =
      name == "LG" || name == "STG" || name == "L" || name == "ST";
}

std::optional<LinearValue> ResultOf(Linear linear, Reading& reading) {
  const RegisterId first = reading.Register(1);
  switch (linear) {
    case Linear::kAddress:
    case Linear::kRelative:
      return AddressAt(1, linear == Linear::kAddress, reading);
    case Linear::kSet:
      return LinearValue{.offset = reading.Constant(1)};
    case Linear::kCopy:
      return LinearValue{.base = first};
    case Linear::kAddNumber:
      return LinearValue{.base = first, .offset = reading.Constant(2)};
    case Linear::kSubtractNumber:
      return LinearValue{.base = first, .offset = -reading.Constant(2)};
    case Linear::kAdd:
    case Linear::kSubtract:
      return LinearValue{first, reading.Register(2),
                         linear == Linear::kAdd ? 1 : -1};
    case Linear::kAddLoaded:
      return LinearValue{first, kLoadedValue};
    case Linear::kShift:
      if (reading.Register(2) != 0 || reading.Constant(3) > 30) break;
      return LinearValue{.index = first, .scale = 1 << reading.Constant(3)};
    case Linear::kCount:
      return LinearValue{.base = first, .offset = ~uint64_t{0}};
    case Linear::kCompare:
      reading.Bound(reading.Register(0), reading.Number(1) + 1);
      break;
    case Linear::kNo:
      break;
  }
  return std::nullopt;
}

class SystemZSemantics : public CachingReader<Form> {
 private:
  Form Learn(const Reading& first) override {
    const llvm::StringRef name = first.name();
    const auto operands = first.desc().operands();
    Form form = {.address = first.FirstMemoryOperand(),
                 .linear = LookUp(name, kLinear).value_or(Linear::kNo)};
    const size_t third = form.address + 2;
    form.has_index = form.address >= 0 && third < operands.size() &&
                     operands[third].OperandType == llvm::MCOI::OPERAND_MEMORY;
    if (!first.desc().mayLoad() && !first.desc().mayStore()) return form;
    if (!operands.empty() &&
        operands.back().OperandType == llvm::MCOI::OPERAND_PCREL)
      form.address = operands.size() - 1;
    form.bytes = LookUp(name, kSizes).value_or(0);
    if (form.address >= 0) {
      form.extent =
          LookUp(name, kExtents)
              .value_or(form.bytes != 0 ? Extent::kFixed : Extent::kUnknown);
    }
    form.moves_no_data =
        MatchesAny(name, "PFD PFDRL EFPC SFPC TABORT S[LR][DX]T");
    return form;
  }

  CommonBehaviour Apply(const Form& form, Reading& reading) override {
    const llvm::MCInstrDesc& desc = reading.desc();
    if (form.extent != Extent::kUnknown) ReadAccess(form, reading);
    if (const std::optional<LinearValue> value = ResultOf(form.linear, reading))
      reading.Update(reading.Register(0), *value);
    if (desc.isIndirectBranch() || desc.isCall()) ReadJump(form, reading);
    // LLVM has these clobber the condition code, as the two instructions that
    // it might replace them with do.
    if (desc.isBranch() && !desc.implicit_defs().empty())
      reading.RemoveWrites(desc.implicit_defs().front());
    return {.moves_no_data = form.moves_no_data};
  }

  static void ReadJump(const Form& form, Reading& reading) {
    if (form.extent != Extent::kUnknown) {
      reading.semantics().jump = {.base = kLoadedValue};
    } else if (form.address >= 0) {
      reading.semantics().jump =
          AddressAt(form.address, form.has_index, reading);
    } else if (const RegisterId reg = reading.Register(reading.last())) {
      reading.semantics().jump = {.base = reg};
    }
  }
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeSystemZSemantics() {
  return std::make_unique<SystemZSemantics>();
}

}  // namespace mca
