#include "mca/isa/instruction_set.h"

#include <cstdint>
#include <memory>
#include <optional>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"

namespace mca {

const Spelling& InstructionSet::spelling() const {
  static const Spelling plain;
  return plain;
}

std::unique_ptr<Disassembler> InstructionSet::MakeDisassembler(
    const llvm::MCSubtargetInfo& subtarget) const {
  return std::make_unique<Disassembler>(target_, subtarget);
}

std::optional<InstructionSet::Mapping> InstructionSet::MappingOf(
    llvm::StringRef symbol) const {
  if (symbol.split('.').first == "$d") return Mapping{.is_data = true};
  if (symbol.split('.').first == "$x" || symbol.starts_with("$xrv"))
    return Mapping();
  return std::nullopt;
}

Transfer InstructionSet::TransferOf(
    const MachineInstruction& instruction) const {
  const llvm::MCInst& inst = instruction.inst;
  const llvm::MCInstrAnalysis& analysis = target_.analysis();
  if (DescOf(inst).isTrap()) return {Flow::kStop};
  if (analysis.isReturn(inst)) return {Flow::kReturn};
  if (analysis.isCall(inst)) return {Flow::kCall};
  if (!analysis.isBranch(inst)) return {};
  if (analysis.isIndirectBranch(inst)) return {Flow::kComputedJump};
  return {Flow::kJump, analysis.isConditionalBranch(inst)};
}

std::optional<Location> InstructionSet::TargetOf(
    const MachineInstruction& instruction) const {
  const Reference& reference = instruction.reference;
  if (!reference.is_set)
    return NumericTarget(instruction, instruction.location);
  if (llvm::any_of(instruction.inst,
                   [](const llvm::MCOperand& each) { return each.isExpr(); })) {
    // The label of a call through memory is that of the pointer.
    return DescOf(instruction.inst).mayLoad() ? std::nullopt
                                              : std::optional(reference.value);
  }
  // Some formats keep the addend in the instruction.
  const std::optional<uint64_t> addend = NumericTarget(instruction, 0);
  if (!addend) return std::nullopt;
  return reference.value + static_cast<int32_t>(*addend) -
         OriginOf(instruction.placement);
}

std::optional<uint64_t> InstructionSet::NumericTarget(
    const MachineInstruction& instruction, uint64_t address) const {
  uint64_t target = 0;
  if (llvm::any_of(instruction.inst,
                   [](const llvm::MCOperand& each) { return each.isExpr(); }) ||
      !target_.analysis().evaluateBranch(instruction.inst, address,
                                         instruction.placement.size, target)) {
    return std::nullopt;
  }
  return target;
}

bool InstructionSet::IsPadding(const llvm::MCInst& inst) const {
  return NameOf(inst).contains("NOP");
}

void InstructionSet::Refer(RelocationKind kind, Location symbol, int64_t addend,
                           bool is_local,
                           MachineInstruction& instruction) const {
  using Use = RelocationKind::Use;
  if (kind.use == Use::kHint) return;
  if (kind.is_page_if_local && is_local) kind.use = Use::kPage;
  Reference& reference = instruction.reference;
  reference = {.is_set = true, .is_base = kind.use == Use::kBase};
  if (TakesUpperPart(instruction.inst)) return;
  if (kind.use == Use::kSymbol) reference.value = symbol + addend;
  if (kind.use == Use::kSlot) reference.value = kSlots + symbol;
  if (kind.use == Use::kPage) reference.value = kSlots;
}

void InstructionSet::Relocate(RelocationKind kind, Location symbol,
                              int64_t addend, bool is_local, uint64_t offset,
                              MachineInstruction& instruction) const {
  // The addend makes up for the distance from the relocation to the origin.
  if (kind.is_pc_relative) addend += OriginOf(instruction.placement) - offset;
  Refer(kind, symbol, addend, is_local, instruction);
  if (kind.replaces_field)
    instruction.reference.value -= NumericTarget(instruction, 0).value_or(0);
  instruction.reference.ends_instruction =
      offset + 4 == instruction.placement.size;
}

std::unique_ptr<SemanticsReader> InstructionSet::MakeSemanticsReader(
    const llvm::MCSubtargetInfo& /*subtarget*/) const {
  return std::make_unique<SemanticsReader>();
}

}  // namespace mca
