#include "mca/isa/interpreter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {
namespace {

bool HasOperand(uint64_t operands, unsigned index) {
  return index >= 64 || (operands >> index & 1) != 0;
}

void AddReads(const llvm::MCInst& inst, const llvm::MCInstrDesc& desc,
              uint64_t counted, Instruction& instruction) {
  uint16_t operand = 0;
  const auto add = [&](RegisterId reg) {
    if (reg != 0) instruction.reads.push_back({.reg = reg, .operand = operand});
    ++operand;
  };
  for (unsigned i = 0; i < NumExplicitInputs(desc); ++i) {
    const unsigned index = desc.getNumDefs() + i;
    add(HasOperand(counted, index) ? RegisterAt(inst, index) : 0);
  }
  for (const llvm::MCPhysReg reg : desc.implicit_uses()) add(reg);
  if (desc.variadicOpsAreDefs()) return;
  for (unsigned i = desc.getNumOperands(); i < inst.getNumOperands(); ++i) {
    add(RegisterAt(inst, i));
  }
}

}  // namespace

void Interpreter::ReadOperands(const llvm::MCInst& inst,
                               Instruction& instruction, uint64_t counted,
                               bool keeps_skipped_results) const {
  const llvm::MCInstrDesc& desc = isa_.DescOf(inst);
  instruction.may_load = desc.mayLoad();
  instruction.may_store = desc.mayStore();
  instruction.has_side_effects = desc.hasUnmodeledSideEffects();
  instruction.is_call = isa_.target().analysis().isCall(inst);
  AddReads(inst, desc, counted, instruction);
  AddWrites(inst, counted, keeps_skipped_results, instruction);
}

CommonBehaviour Interpreter::ReadSemantics(const MachineInstruction& source,
                                           Instruction& instruction) {
  if (semantics_ == nullptr) semantics_ = isa_.MakeSemanticsReader(subtarget_);
  Reading reading(isa_.target(), source, instruction);
  Semantics& semantics = instruction.semantics;
  semantics.signature = reading.Signature();
  const CommonBehaviour behaviour = semantics_->Read(reading);
  // LLVM's flags miss some calls, and take a few other things for one.
  instruction.is_call = isa_.TransferOf(source).flow == Flow::kCall;
  if (source.reference.is_base && !instruction.writes.empty())
    reading.Update(instruction.writes.front().reg, {});
  instruction.has_unknown_address =
      !behaviour.moves_no_data && semantics_->knows_addresses() &&
      !instruction.is_call &&
      ((instruction.may_load && !semantics.load.is_known()) ||
       (instruction.may_store && !semantics.store.is_known()));
  return behaviour;
}

Instruction Interpreter::Interpret(const MachineInstruction& source) {
  Instruction instruction;
  BeginRegion();
  ReadOperands(source.inst, instruction);
  ReadSemantics(source, instruction);
  return instruction;
}

// In the order that clearsSuperRegisters() reports on: explicit, implicit,
// optional, variadic.
void Interpreter::AddWrites(const llvm::MCInst& inst, uint64_t counted,
                            bool keeps_skipped_results,
                            Instruction& instruction) const {
  const llvm::MCInstrDesc& desc = isa_.DescOf(inst);
  auto& writes = instruction.writes;
  unsigned optional_operand = desc.getNumOperands() - 1;
  uint16_t result = 0;
  for (unsigned i = 0; i < inst.getNumOperands() && result < desc.getNumDefs();
       ++i) {
    if (!inst.getOperand(i).isReg()) continue;
    const bool is_optional = desc.operands()[result].isOptionalDef();
    if (is_optional) optional_operand = result;
    if (!is_optional && HasOperand(counted, i)) {
      writes.push_back({RegisterAt(inst, i), result});
    } else if (keeps_skipped_results) {
      writes.push_back({RegisterAt(inst, 0), RegisterWrite::kInstantResult});
    }
    ++result;
  }
  result = desc.getNumDefs();
  for (const llvm::MCPhysReg reg : desc.implicit_defs()) {
    writes.push_back({reg, result++});
  }
  if (desc.hasOptionalDef() && RegisterAt(inst, optional_operand) != 0) {
    writes.push_back({RegisterAt(inst, optional_operand)});
  }
  if (desc.variadicOpsAreDefs()) {
    for (unsigned i = desc.getNumOperands(); i < inst.getNumOperands(); ++i) {
      if (inst.getOperand(i).isReg()) writes.push_back({RegisterAt(inst, i)});
    }
  }
  if (writes.empty()) return;

  const Target& target = isa_.target();
  llvm::APInt clears(writes.size(), 0);
  target.analysis().clearsSuperRegisters(target.registers(), inst, clears);
  for (size_t i = 0; i < writes.size(); ++i) {
    writes[i].clears_super_registers = clears[i];
  }
  const auto constants =
      std::ranges::remove_if(writes, [&](const RegisterWrite& write) {
        return target.registers().isConstant(write.reg);
      });
  writes.erase(constants.begin(), constants.end());
}

}  // namespace mca
