#include "mca/isa/x86/timing/forms.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/x86/opcode.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

using Slot = Form::Slot;
using Names = std::pair<llvm::StringRef, llvm::StringRef>;

constexpr llvm::StringRef kWithoutOperands =
    "CBW CWDE CDQE CWD CDQ CQO CLC STC CMC LAHF SAHF VZEROUPPER VZEROALL "
    "[LMS]FENCE PAUSE RDTSC";
// These touch the stack or the system, branch, or are for LLVM's own use.
constexpr llvm::StringRef kLeftOut =
    "PUSH* POP[0-9P]* J* CALL* RET* LRET* TAILJMP* EH_* LOOP* ENTER "
    "X{BEGIN,ABORT}* INT* IN[0-9]* OUT* "
    "L[AS][RL][0-9]* [LS][LM][DS][TW]* LTR* STR[0-9]* VER[RW]* VM[RW]* "
    "RD[FGPS][SI][BDP]* WR* INCSSP* LKGS* "
    "UM* TPAUSE SENDUIPI HRESET PTWRITE* U{RD,WR}MSR* RDMSR* ?LWP* LWP* NOOP* "
    "UD* *MASKMOV* LEA* BND* "
    "ARPL* MOV*_NOREX MOV*_TC";

constexpr Names kRoles[] = {
    {"JCC*", "Branch"},
    {"{ADD,SUB,AND,OR,XOR,MOV}[0-9]*", "Alu"},
    {"LEA*", "Lea"},
    {"IMUL* MUL[0-9X]* CRC32* PDEP* PEXT[0-9]*", "Multiplier"},
    {"SH[LR]* SAR* RO[LR]* BT* BZHI* BEXTR*", "Shifter"},
    {"CMOV* SETCC*", "Condition"},
    {"*CNT[0-9]* BS[FR]*", "BitScan"},
    {"K*", "Mask"},
    {"{,V}MOV{DI2,64to}*", "ToVector"},
    {"{,V}MOV{PDI2,PQIto}* *MOVMSK*", "FromVector"},
    {"{,V}{MUL,FM,FNM}*", "VectorMultiply"},
    {"{,V}PM{UL,ADD}*", "PackedMultiply"},
    {"{,V}{ADD,SUB,MIN,MAX,CMP}[PS]*", "VectorAdd"},
    {"{,V}CVTDQ2PS* {,V}CVTPS2DQ*", "Convert"},
    {"*SHUF* *UNPCK* *PERM* *PACK* *ALIGN* *BROADCAST* *PMOV* *INSERT*",
     "Shuffle"},
    {"{,V}PS{LL,RL,RA}[WDQ]ri", "VectorShift"},
    {"*AES* SHA* *CLMUL* *GF2P8*", "Crypto"},
    {"{,V}P{ADD,SUB,AND,OR,XOR,MIN,MAX,CMP}* {,V}{AND,OR,XOR}P*", "VectorAlu"}};

constexpr Names kSlowUnits[] = {{"{,I}DIV[0-9]*", "Divider"},
                                {"{,V}{DIV,SQRT}*", "VectorDivider"}};

// The same for the forms that differ only in where an operand is, or in a mask.
std::string KeyOf(llvm::StringRef name, const X86Opcode& opcode) {
  for (const llvm::StringRef suffix : {"_REV", "_Int", "_alt", "_NOREX"}) {
    const auto [before, after] = name.split(suffix);
    if (after.empty()) name = before;
  }
  std::string key = absl::StrReplaceAll(name.str(), {{"_Int", ""}, {"m", "r"}});
  if (opcode.encoding == X86Opcode::Encoding::kEvex) {
    std::erase_if(key, [](char letter) {
      return letter == 'k' || letter == 'z' || letter == 'b';
    });
  }
  // Those for the accumulator, as ADD64i32.
  const size_t at = key.find_first_of("ri");
  if (opcode.width != 0 && at != std::string::npos && key[at] == 'i' &&
      opcode.mnemonic != "PUSH")
    key = key.substr(0, at) + (opcode.width == 64 ? "ri32" : "ri");
  return key;
}

class FormLister {
 public:
  explicit FormLister(X86Toolkit& toolkit)
      : toolkit_(toolkit), opcodes_(toolkit.target().opcodes()) {}

  std::vector<Form> List() && {
    std::map<std::string, std::vector<unsigned>> by_key;
    for (unsigned opcode = 0; opcode < opcodes_.getNumOpcodes(); ++opcode) {
      const llvm::StringRef name = opcodes_.getName(opcode);
      if (!opcodes_.get(opcode).isPseudo())
        by_key[KeyOf(name, X86Opcode::Parse(name, opcodes_.get(opcode)))]
            .push_back(opcode);
    }
    for (const auto& [key, opcodes] : by_key) {
      if (MatchesAny(key, kLeftOut)) continue;
      bool is_added = false;
      for (const unsigned opcode : opcodes) {
        const std::optional<llvm::MCInst> inst = AnyInstance(opcode, toolkit_);
        if (!inst || !IsOnRegisters(*inst)) continue;
        is_added = is_added || Add(*inst, opcodes);
        if (is_added) forms_.back().on_registers.push_back(opcode);
      }
    }
    AddSpecialCases();
    return std::move(forms_);
  }

 private:
  bool IsOnRegisters(const llvm::MCInst& inst) const {
    const llvm::StringRef name = toolkit_.isa().NameOf(inst);
    const X86Opcode opcode = toolkit_.Parse(inst);
    if (inst.getNumOperands() == 0) return MatchesAny(name, kWithoutOperands);
    const bool has_mask_or_rounding =
        opcode.encoding == X86Opcode::Encoding::kEvex &&
        name.drop_until(llvm::isLower).find_first_of("kb") !=
            llvm::StringRef::npos;
    return !has_mask_or_rounding &&
           std::ranges::any_of(inst, &llvm::MCOperand::isReg) &&
           std::ranges::none_of(toolkit_.isa().DescOf(inst).operands(),
                                [](const llvm::MCOperandInfo& operand) {
                                  return operand.OperandType ==
                                         llvm::MCOI::OPERAND_MEMORY;
                                });
  }

  void AddSpecialCases() {
    const auto named = [&](llvm::StringRef names) {
      std::vector<unsigned> opcodes;
      for (const llvm::StringRef name : llvm::split(names, ' '))
        opcodes.push_back(toolkit_.Opcode(name));
      return opcodes;
    };
    Add(toolkit_.Make("JCC_4", {int64_t{0}, int64_t{0}}),
        named("JCC_1 JCC_2 JCC_4 JMP_1 JMP_2 JMP_4"));
    const RegisterId reg = toolkit_.General(3);
    for (const auto& [when, address] :
         std::initializer_list<std::pair<llvm::StringRef, LinearValue>>{
             {"", {reg, reg}},
             {"ScaledIndex", {reg, reg, 4}},
             {"ThreePartAddress", {reg, reg, 1, 8}},
             {"PcRelative",
              {.base = toolkit_.Register("RIP"), .offset = 64}}}) {
      Add(toolkit_.Make("LEA64r", {reg, address}),
          named("LEA64r LEA64_32r LEA64_16r LEA32r LEA16r"));
      forms_.back().when = when;
    }
  }

  std::optional<Slot> SlotOf(const llvm::MCInst& inst, int operand) const {
    static constexpr std::pair<llvm::StringRef, RegisterKind> kKinds[] = {
        {"GR{8,16,32,64} GR*orGR64 GR64_NOSP", RegisterKind::kGeneral},
        {"VR64", RegisterKind::kMmx},
        {"VR*", RegisterKind::kVector},
        {"VK{1,2,4,8,16,32,64}", RegisterKind::kMask}};
    const llvm::MCRegisterInfo& registers = toolkit_.target().registers();
    const llvm::MCRegisterClass& all =
        registers.getRegClass(toolkit_.ClassOf(inst.getOpcode(), operand));
    const std::optional<RegisterKind> kind =
        LookUp(registers.getRegClassName(&all), kKinds);
    if (!kind) return std::nullopt;
    Slot slot = {.operand = operand, .kind = *kind};
    for (const RegisterId reg : all) {
      const int number = *kind == RegisterKind::kGeneral
                             ? toolkit_.NumberOf(reg)
                             : registers.getEncodingValue(reg);
      // The low byte comes before the high one.
      if (number >= 0 && number < 16 && slot.registers[number] == 0)
        slot.registers[number] = reg;
    }
    return slot;
  }

  bool Add(const llvm::MCInst& inst, const std::vector<unsigned>& opcodes) {
    const llvm::MCInstrDesc& desc = toolkit_.isa().DescOf(inst);
    Form form = {.inst = inst, .opcodes = opcodes};
    for (int i = 0; i < static_cast<int>(inst.getNumOperands()); ++i) {
      if (RegisterAt(inst, i) == 0 ||
          RegisterAt(inst, i) == toolkit_.Register("RIP"))
        continue;
      std::optional<Slot> slot = SlotOf(inst, i);
      if (!slot) return false;
      slot->is_tied = desc.getOperandConstraint(i, llvm::MCOI::TIED_TO) >= 0;
      form.is_vector |= slot->kind != RegisterKind::kGeneral;
      const llvm::StringRef name = toolkit_.NameOf(slot->registers[3]);
      form.is_sociable &= !MatchesAny(name, "[YZ]MM* MM*");
      form.keeps_upper_bits |= i == 0 && (name == "BL" || name == "BX");
      (i < static_cast<int>(desc.getNumDefs()) ? form.results : form.inputs)
          .push_back(*slot);
    }
    AddImplicitRegisters(form);
    Describe(form);
    forms_.push_back(std::move(form));
    return true;
  }

  void AddImplicitRegisters(Form& form) {
    const llvm::MCInstrDesc& desc = toolkit_.isa().DescOf(form.inst);
    const RegisterId flags = toolkit_.Register("EFLAGS");
    uint16_t read = 0;
    for (const RegisterId reg : desc.implicit_uses())
      read |= toolkit_.NumberOf(reg) >= 0 ? Bit(toolkit_.NumberOf(reg)) : 0;
    form.has_implicit_registers = read != 0;
    for (const RegisterId reg : desc.implicit_defs()) {
      const int number = toolkit_.NumberOf(reg);
      if (number < 0) continue;
      form.has_implicit_registers = true;
      form.chained |= read & Bit(number);
      if (form.results.empty()) form.results.push_back({.number = number});
    }
    if (!llvm::is_contained(desc.implicit_defs(), flags)) return;
    form.chains_flags = llvm::is_contained(desc.implicit_uses(), flags);
    if (form.results.empty())
      form.results.push_back({.kind = RegisterKind::kFlags});
  }

  void Describe(Form& form) const {
    const llvm::StringRef name = toolkit_.isa().NameOf(form.inst);
    const X86Opcode opcode = toolkit_.Parse(form.inst);
    llvm::StringRef family = opcode.width != 0 && !form.is_vector
                                 ? opcode.mnemonic
                                 : name.take_until(llvm::isLower);
    for (const llvm::StringRef size : {"Z128", "Z256", "Z", "Y"})
      family.consume_back(size);
    family.consume_front("V");
    form.family = absl::StrCat(family.str(), opcode.has_immediate ? "i" : "");
    form.role = LookUp(name, kRoles).value_or("");
    form.slow_unit = LookUp(name, kSlowUnits).value_or("Microcode");
    form.divides = form.slow_unit != "Microcode";
    if (form.is_vector &&
        llvm::is_contained(
            llvm::map_range(form.inputs,
                            [](const Slot& slot) { return slot.kind; }),
            RegisterKind::kGeneral))
      form.slow_unit = "Crossing";
    form.is_legacy =
        form.is_vector && opcode.encoding == X86Opcode::Encoding::kLegacy;
    form.is_copy =
        MatchesAny(name, "MOV{32,64}rr* MOVZX* {,V}MOV{AP,UP,DQA,DQU}*");
    form.gives_zero = opcode.idiom == Idiom::kZero ||
                      MatchesAny(name, "*PSUB* *PCMPGT* *ANDN*");
  }

  X86Toolkit& toolkit_;
  const llvm::MCInstrInfo& opcodes_;
  std::vector<Form> forms_;
};

}  // namespace

std::vector<Form> ListForms(X86Toolkit& toolkit) {
  return FormLister(toolkit).List();
}

std::optional<llvm::MCInst> AnyInstance(unsigned opcode,
                                        const X86Toolkit& toolkit) {
  // As a shift, a condition or a way of rounding, it is an ordinary one.
  constexpr int64_t kConstant = 4;
  const llvm::MCInstrDesc& desc = toolkit.target().opcodes().get(opcode);
  llvm::MCInstBuilder inst(opcode);
  for (unsigned i = 0; i < desc.getNumOperands(); ++i) {
    const int kind = toolkit.ClassOf(opcode, i);
    kind >= 0
        ? inst.addReg(
              toolkit.target().registers().getRegClass(kind).getRegister(0))
        : inst.addImm(kConstant);
  }
  if (desc.isPseudo() || !toolkit.Parse(inst).has_encoding) return std::nullopt;
  return inst;
}

}  // namespace mca
