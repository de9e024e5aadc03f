#include "mca/isa/riscv/vector_semantics.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/riscv/vector_type.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"

namespace mca {
namespace {

using Stride = VectorForm::Stride;

constexpr int kVectorRegisters = 32;
// The least that the V extension allows. Code for a longer one advances by
// what vsetvli returns, which is not followed.
constexpr int kRegisterBytes = 16;

// The registers of each vector operand: the destination or the stored data,
// then vs2 or an index, then the rest.
std::array<int, 3> GroupSizes(llvm::StringRef name,
                              const llvm::MCInstrDesc& desc,
                              uint8_t encoded_lmul, int sew) {
  // In eighths of a register.
  const int lmul =
      encoded_lmul < 4 ? 8 << encoded_lmul : 8 >> (8 - encoded_lmul);
  const auto at_width = [&](int width) {
    return sew != 0 ? lmul * width / sew : lmul;
  };
  std::array<int, 3> sizes = {lmul, lmul, lmul};
  const llvm::StringRef form = name.rsplit('_').second;
  if (desc.mayLoad() || desc.mayStore()) {
    if (name == "VLM_V" || name == "VSM_V") return {1, 1, 1};
    if (const int width = NumberAfter(name, "EI")) sizes[1] = at_width(width);
    if (const int width = NumberAfter(name, "E")) sizes[0] = at_width(width);
    sizes[0] = std::max(sizes[0], 8) * std::max(NumberAfter(name, "SEG"), 1);
  } else if (form == "MM" || form == "M" || name.contains("MV_S_") ||
             name.ends_with("_S")) {
    sizes = {name == "VIOTA_M" ? lmul : 8, 8, 8};
  } else if (form == "VS") {
    sizes = {8, lmul, 8};
  } else if (name.starts_with("VMS") || name.starts_with("VMF") ||
             name.starts_with("VMADC")) {
    sizes[0] = 8;
  } else if (name.starts_with("VW") || name.starts_with("VFW")) {
    sizes = {2 * lmul, form.starts_with("W") ? 2 * lmul : lmul, lmul};
  } else if (form.starts_with("W")) {
    sizes[1] = 2 * lmul;
  } else if (const int factor = NumberAfter(form, "VF")) {
    sizes[1] = lmul / factor;
  } else if (name == "VCOMPRESS_VM") {
    sizes[2] = 8;
  }
  for (int& size : sizes) size = std::clamp(size / 8, 1, 8);
  return sizes;
}

// An operand names only the first register of its group.
class Groups {
 public:
  Groups(RegisterId first_vector, Reading& reading)
      : first_(first_vector), reading_(reading) {}

  bool IsVector(RegisterId reg) const {
    return reg >= first_ && reg < first_ + kVectorRegisters;
  }

  // The last operand, where only v0 can stand.
  bool IsMask(unsigned index) const {
    const llvm::MCInstrDesc& desc = reading_.desc();
    return index + 1 == desc.getNumOperands() &&
           reading_.Register(index) == first_ &&
           reading_.target()
                   .registers()
                   .getRegClass(desc.operands()[index].RegClass)
                   .getNumRegs() == 1;
  }

  void Expand(const std::array<int, 3>& sizes) {
    const llvm::MCInstrDesc& desc = reading_.desc();
    Instruction& instruction = reading_.instruction();
    size_t next_source = 1;
    for (size_t i = 0, count = instruction.reads.size(); i < count; ++i) {
      const unsigned index = desc.getNumDefs() + instruction.reads[i].operand;
      if (index >= desc.getNumOperands() ||
          !IsVector(instruction.reads[i].reg) || IsMask(index)) {
        continue;
      }
      const bool is_data = index == 0 || desc.getOperandConstraint(
                                             index, llvm::MCOI::TIED_TO) == 0;
      Expand(instruction.reads, i,
             sizes[is_data ? 0 : std::min<size_t>(next_source++, 2)]);
    }
    if (desc.getNumDefs() != 0 && !instruction.writes.empty())
      Expand(instruction.writes, 0, sizes[0]);
  }

 private:
  template <typename Operands>
  void Expand(Operands& operands, size_t position, int size) const {
    auto operand = operands[position];
    for (; size > 1 && IsVector(operand.reg) && IsVector(operand.reg + 1);
         --size) {
      ++operand.reg;
      operands.push_back(operand);
    }
  }

  RegisterId first_;
  Reading& reading_;
};

unsigned AccessBytes(llvm::StringRef name, const VectorType& type) {
  const int eighths = type.lmul < 4 ? 8 << type.lmul : 8 >> (8 - type.lmul);
  const int width = NumberAfter(name, "E");
  const int sew = type.sew != 0 ? static_cast<int>(type.sew) : width;
  int length = static_cast<int>(type.length);
  if (length == 0) length = kRegisterBytes * eighths / std::max(sew, 8);
  // A mask has a bit for each element.
  const int bytes = width != 0 ? length * width / 8 : (length + 7) / 8;
  return std::max(bytes, 1) * std::max(NumberAfter(name, "SEG"), 1);
}

}  // namespace

std::optional<VectorForm> VectorForm::Of(const Reading& first) {
  const llvm::StringRef name = first.name();
  VectorForm form;
  if (MatchesAny(name, "VMV?R_V VL?RE*_V VS?R_V")) {
    form.whole_registers = name[name.find_first_of("1248")] - '0';
  } else if (!name.starts_with("V") || name.starts_with("VSETV") ||
             name.starts_with("VSETI") || name.starts_with("VT_")) {
    return std::nullopt;
  }
  if (first.desc().mayLoad() || first.desc().mayStore()) {
    form.stride = MatchesAny(name, "V[LS][OU]X* V[LS]SE[0-9]* V[LS]SSEG*")
                      ? Stride::kOther
                      : Stride::kUnit;
  }
  form.keeps_low_elements = name.starts_with("VSLIDEUP");
  form.writes_mask = MatchesAny(name, "VMS* VMF* VMADC* VM*_MM VLM_V");
  form.takes_mask_as_data = MatchesAny(name, "V*_V[VXIF]M");
  return form;
}

void ReadVectorInstruction(const VectorForm& form, RegisterId first_vector,
                           Reading& reading) {
  Instruction& instruction = reading.instruction();
  const VectorType type = VectorType::Of(reading.source().annotations.state);
  const int whole = form.whole_registers;
  reading.semantics().has_vector_data = true;
  if (form.stride == Stride::kUnit) {
    reading.Access(instruction.may_load ? Direction::kLoad : Direction::kStore,
                   {.base = reading.Variable(1)},
                   whole != 0 ? whole * kRegisterBytes
                              : AccessBytes(reading.name(), type));
  }
  Groups groups(first_vector, reading);
  // LLVM has registers of its own for these groups, made of the single ones.
  if (whole != 0) return;
  if (type.has_lmul) {
    groups.Expand(
        GroupSizes(reading.name(), reading.desc(), type.lmul, type.sew));
  } else {
    instruction.caveat = Caveat::kUnknownVectorType;
  }
  // What it leaves undisturbed comes from the old destination. The tail of a
  // mask is always agnostic.
  const bool is_masked =
      !form.takes_mask_as_data && groups.IsMask(reading.last());
  if (form.keeps_low_elements || (type.keeps_tail && !form.writes_mask) ||
      (type.keeps_masked && is_masked)) {
    for (const RegisterWrite& write : instruction.writes) {
      if (groups.IsVector(write.reg)) reading.AddRead(write.reg);
    }
  }
}

}  // namespace mca
