#include "mca/isa/x86/timing/experiments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"
#include "mca/model/registers.h"

namespace mca {
namespace {

// Registers by number. r15 counts the trips.
constexpr int kFirst = 3;
constexpr int kSecond = 5;
constexpr int kBetween = 8;
constexpr int kFiller = 14;
constexpr int kCounter = 15;
constexpr int kRemainder = 2;
constexpr int kGeneralResults[] = {3, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2};
constexpr char kIgnoredPrefix = '\x2e';

// Registers that nothing writes.
int ConstantOf(RegisterKind kind, size_t index) {
  if (kind == RegisterKind::kGeneral) return 12 + index % 2;
  return kind == RegisterKind::kVector ? 13 + index % 3 : 6 + index % 2;
}

}  // namespace

X86Experiments::X86Experiments(const X86Toolkit& toolkit) : toolkit_(toolkit) {
  const RegisterId reg = toolkit.Register(absl::StrCat("R", kFiller, "D"));
  filler_ = toolkit.Make("XOR32rr", {reg, reg, reg});
}

int X86Experiments::CountBreakers(const Form& form) {
  return std::popcount(form.chained) + (form.chains_flags ? 1 : 0);
}

llvm::MCInst X86Experiments::Instance(const Form& form,
                                      std::array<int, 2> results,
                                      const Form::Slot* input,
                                      int number) const {
  llvm::MCInst inst = form.inst;
  for (size_t i = 0; i < form.results.size(); ++i) {
    const Form::Slot& slot = form.results[i];
    if (slot.operand >= 0)
      inst.getOperand(slot.operand).setReg(slot.registers[results[i % 2]]);
  }
  for (size_t i = 0; i < form.inputs.size(); ++i) {
    const Form::Slot& slot = form.inputs[i];
    const int tie = toolkit_.isa().DescOf(inst).getOperandConstraint(
        slot.operand, llvm::MCOI::TIED_TO);
    inst.getOperand(slot.operand)
        .setReg(
            tie >= 0
                ? RegisterAt(inst, tie)
                : slot.registers[&slot == input ? number
                                                : ConstantOf(slot.kind, i)]);
  }
  return inst;
}

// A dividend's upper half must be small.
void X86Experiments::AddBreakers(const Form& form, uint16_t registers,
                                 Code& code) const {
  for (const int number : Bits(registers)) {
    const RegisterId edx = toolkit_.Register("EDX");
    code.push_back(
        number == kRemainder
            ? toolkit_.Make("XOR32rr", {edx, edx, edx})
            : toolkit_.Make("MOV64rr", {toolkit_.General(number),
                                        toolkit_.General(ConstantOf(
                                            RegisterKind::kGeneral, 0))}));
  }
  if (form.chains_flags) code.push_back(filler_);
}

Code X86Experiments::Independent(std::span<const Form* const> forms) const {
  const bool has_implicit = std::ranges::any_of(forms, [](const Form* form) {
    return form != nullptr && form->has_implicit_registers;
  });
  std::array<size_t, static_cast<size_t>(RegisterKind::kFlags) + 1> turns = {};
  const auto next = [&](RegisterKind kind) -> int {
    const size_t turn = turns[static_cast<size_t>(kind)]++;
    if (kind == RegisterKind::kGeneral)
      return kGeneralResults[turn %
                             (has_implicit ? 8 : std::size(kGeneralResults))];
    // Some instructions read xmm0 without naming it.
    return kind == RegisterKind::kVector ? 1 + turn % 12 : turn % 6;
  };
  Code code;
  for (const Form* form : forms) {
    if (form == nullptr) {
      code.push_back(filler_);
      continue;
    }
    AddBreakers(*form, form->chained, code);
    std::array<int, 2> results = {};
    for (size_t i = 0; i < form->results.size(); ++i)
      results[i % 2] = next(form->results[i].kind);
    code.push_back(Instance(*form, results));
  }
  return code;
}

// Outward is from the general register.
llvm::MCInst X86Experiments::Cross(RegisterKind kind, int number, int general,
                                   bool is_outward, bool is_legacy) const {
  RegisterId own = toolkit_.General(general);
  if (kind == RegisterKind::kFlags)
    return is_outward ? toolkit_.Make("CMP64ri8", {own, int64_t{1}})
                      : toolkit_.Make("ADC64ri8", {own, own, int64_t{0}});
  std::string opcode = absl::StrCat(
      is_legacy ? "" : "V", is_outward ? "MOV64toPQIrr" : "MOVPQIto64rr");
  const char* bank = "XMM";
  if (kind == RegisterKind::kMask) {
    opcode = is_outward ? "KMOVQkr" : "KMOVQrk";
    bank = "K";
  } else if (kind == RegisterKind::kMmx) {
    opcode = is_outward ? "MMX_MOVD64to64rr" : "MMX_MOVD64from64rr";
    bank = "MM";
  }
  RegisterId other = toolkit_.Register(absl::StrCat(bank, number));
  if (is_outward) std::swap(own, other);
  return toolkit_.Make(opcode, {own, other});
}

Code X86Experiments::RoundTrip(RegisterKind kind, bool is_legacy) const {
  return {Cross(kind, kFirst, kFirst, true, is_legacy),
          Cross(kind, kFirst, kFirst, false, is_legacy)};
}

std::vector<X86Experiments::Chain> X86Experiments::Chains(
    const Form& form) const {
  std::vector<Chain> chains;
  if (form.results.empty()) return chains;
  const Form::Slot& result = form.results.front();
  const int first = result.operand < 0 && result.kind == RegisterKind::kGeneral
                        ? result.number
                        : kFirst;
  if (form.chained != 0) {
    Chain& chain = chains.emplace_back();
    if (form.divides)
      AddBreakers(form, form.chained & Bit(kRemainder), chain.code);
    chain.code.push_back(Instance(form, {kFirst, kBetween}));
    return chains;
  }
  for (const Form::Slot& input : form.inputs) {
    Chain& chain = chains.emplace_back();
    chain.input =
        input.operand -
        static_cast<int>(toolkit_.isa().DescOf(form.inst).getNumDefs());
    if (input.is_tied || (input.kind == result.kind && result.operand < 0)) {
      chain.code = {Instance(form, {first, kBetween}, &input, first)};
    } else if (input.kind == result.kind) {
      // With one register, a copy or a difference would be a special case.
      chain.code = {Instance(form, {kFirst, kBetween}, &input, kSecond),
                    Instance(form, {kSecond, kBetween}, &input, kFirst)};
      chain.links = 2;
    } else {
      chain.code = {Instance(form, {first, kBetween}, &input, kSecond)};
      const int general =
          result.kind == RegisterKind::kGeneral ? first : kSecond;
      for (const bool is_outward : {false, true}) {
        const RegisterKind kind = is_outward ? input.kind : result.kind;
        if (kind == RegisterKind::kGeneral) continue;
        chain.code.push_back(Cross(kind, is_outward ? kSecond : first, general,
                                   is_outward, form.is_legacy));
        (is_outward ? chain.outward : chain.inward) = kind;
      }
    }
  }
  return chains;
}

Code X86Experiments::SameResult(const Form& form) const {
  if (form.results.empty() || form.results.front().operand < 0 ||
      form.keeps_upper_bits || CountBreakers(form) != 0 ||
      std::ranges::any_of(form.inputs, &Form::Slot::is_tied)) {
    return {};
  }
  return {Instance(form, {kFirst, kBetween})};
}

Code X86Experiments::SameRegister(const Form& form) const {
  if (form.results.size() != 1 || form.results.front().operand < 0 ||
      form.inputs.size() != 2 || !form.when.empty() ||
      form.inputs[0].registers != form.results[0].registers ||
      form.inputs[1].registers != form.results[0].registers) {
    return {};
  }
  llvm::MCInst inst = Instance(form, {kFirst, kBetween});
  for (const Form::Slot& slot : form.inputs)
    inst.getOperand(slot.operand).setReg(slot.registers[kFirst]);
  return {inst};
}

std::vector<MachineInstruction> X86Experiments::Loop(const Code& code,
                                                     int copies,
                                                     size_t padded_size) const {
  std::vector<MachineInstruction> loop;
  loop.reserve(code.size() * copies + 2);
  uint64_t address = 0;
  const auto add = [&](const llvm::MCInst& inst, size_t least_size) {
    std::string bytes = toolkit_.Encode(inst);
    if (bytes.size() < least_size)
      bytes.insert(0, least_size - bytes.size(), kIgnoredPrefix);
    MachineInstruction& instruction =
        loop.emplace_back(MachineInstruction{.inst = inst, .is_decoded = true});
    std::ranges::copy(bytes, instruction.bytes.begin());
    instruction.placement = {address, static_cast<uint8_t>(bytes.size())};
    instruction.location = std::exchange(address, address + bytes.size());
  };
  for (int copy = 0; copy < copies; ++copy) {
    for (const llvm::MCInst& inst : code) add(inst, padded_size);
  }
  add(toolkit_.Make("DEC64r",
                    {toolkit_.General(kCounter), toolkit_.General(kCounter)}),
      0);
  add(toolkit_.Make(address <= 126 ? "JCC_1" : "JCC_4",
                    {int64_t{0}, int64_t{kX86NotEqual}}),
      0);
  loop.back().inst.getOperand(0).setImm(-static_cast<int64_t>(address));
  loop.back().placement.closes_loop = true;
  return loop;
}

}  // namespace mca
