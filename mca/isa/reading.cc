#include "mca/isa/reading.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/xxhash.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/traits.h"

namespace mca {
namespace {

// For a text that was not laid out. Each symbol is a hash of its name.
uint64_t HashOf(const llvm::MCExpr& expression) {
  if (const auto* constant =
          llvm::dyn_cast<llvm::MCConstantExpr>(&expression)) {
    return constant->getValue();
  }
  if (const auto* symbol = llvm::dyn_cast<llvm::MCSymbolRefExpr>(&expression)) {
    return Mix(llvm::xxh3_64bits(symbol->getSymbol().getName()),
               symbol->getSpecifier());
  }
  if (const auto* part = llvm::dyn_cast<llvm::MCSpecifierExpr>(&expression)) {
    return HashOf(*part->getSubExpr()) + Mix(0, part->getSpecifier());
  }
  if (const auto* unary = llvm::dyn_cast<llvm::MCUnaryExpr>(&expression)) {
    return Mix(HashOf(*unary->getSubExpr()), unary->getOpcode());
  }
  const auto* binary = llvm::dyn_cast<llvm::MCBinaryExpr>(&expression);
  if (binary == nullptr)
    return Mix(0, reinterpret_cast<uintptr_t>(&expression));
  const uint64_t left = HashOf(*binary->getLHS());
  const uint64_t right = HashOf(*binary->getRHS());
  if (binary->getOpcode() == llvm::MCBinaryExpr::Add) return left + right;
  if (binary->getOpcode() == llvm::MCBinaryExpr::Sub) return left - right;
  return Mix(Mix(left, right), binary->getOpcode());
}

template <typename Operands>
void Remove(RegisterId reg, Operands& operands) {
  const auto removed =
      std::ranges::remove(operands, reg, &Operands::value_type::reg);
  operands.erase(removed.begin(), removed.end());
}

}  // namespace

RegisterId RegisterAt(const llvm::MCInst& inst, unsigned index) {
  return index < inst.getNumOperands() && inst.getOperand(index).isReg()
             ? inst.getOperand(index).getReg().id()
             : 0;
}

int64_t NumberAt(const llvm::MCInst& inst, unsigned index) {
  return index < inst.getNumOperands() && inst.getOperand(index).isImm()
             ? inst.getOperand(index).getImm()
             : 0;
}

int Reading::FirstMemoryOperand() const {
  const auto operands = desc().operands();
  for (size_t i = desc().getNumDefs(); i < operands.size(); ++i) {
    if (operands[i].OperandType == llvm::MCOI::OPERAND_MEMORY) return i;
  }
  return -1;
}

RegisterId Reading::Variable(unsigned index) const {
  const RegisterId reg = Register(index);
  return target_.registers().isConstant(reg) ? 0 : reg;
}

uint64_t Reading::Constant(unsigned index, int64_t unit) const {
  if (index >= inst().getNumOperands() || inst().getOperand(index).isReg())
    return 0;
  const llvm::MCOperand& operand = inst().getOperand(index);
  if (operand.isExpr() && !has_reference()) return HashOf(*operand.getExpr());
  return source_.reference.value + static_cast<uint64_t>(Number(index)) * unit;
}

uint64_t Reading::Relative(unsigned index, int64_t unit,
                           Location origin) const {
  const bool is_number = index < inst().getNumOperands() &&
                         inst().getOperand(index).isImm() && !has_reference();
  return Constant(index, unit) + (is_number ? origin : 0);
}

uint64_t Reading::Signature() const {
  uint64_t signature = inst().getOpcode() + source_.reference.value;
  for (const llvm::MCOperand& operand : inst()) {
    if (operand.isImm()) signature = Mix(signature, operand.getImm());
    if (operand.isExpr())
      signature = Mix(signature, HashOf(*operand.getExpr()));
  }
  return signature;
}

void Reading::Access(Direction direction, const LinearValue& address,
                     unsigned bytes) {
  Semantics& semantics = instruction_.semantics;
  const MemoryAccess access = {address, static_cast<uint16_t>(bytes)};
  instruction_.may_load = direction != Direction::kStore;
  instruction_.may_store = direction != Direction::kLoad;
  if (instruction_.may_load) semantics.load = access;
  if (instruction_.may_store) semantics.store = access;
  semantics.traits |= trait::kAccessesMemory;
  if (address.index != 0) {
    semantics.traits |=
        trait::kIndexed | (address.scale > 1 ? trait::kScaledIndex : 0);
  }
  MarkAddress(address.index);
  MarkAddress(address.base);
}

void Reading::WriteBack(const LinearValue& value) {
  Update(value.base, value);
  instruction_.semantics.writes_back = value.base != 0;
  const Semantics& semantics = instruction_.semantics;
  if (value.index != semantics.load.address.index &&
      value.index != semantics.store.address.index) {
    MarkAddress(value.index);
  }
}

void Reading::Update(RegisterId reg, const LinearValue& value) {
  instruction_.semantics.updated = reg;
  instruction_.semantics.update = value;
}

void Reading::Bound(RegisterId reg, uint64_t count) {
  if (count == 0 || count > UINT16_MAX || has_reference()) return;
  instruction_.semantics.bounded = reg;
  instruction_.semantics.bound = count;
}

// Where a register is also the data, the address is the later operand.
void Reading::MarkAddress(RegisterId reg) {
  for (RegisterRead& read : llvm::reverse(instruction_.reads)) {
    if (read.reg == reg && !std::exchange(read.is_address, true)) return;
  }
}

void Reading::AddRead(RegisterId reg) {
  if (reg != 0 &&
      std::ranges::count(instruction_.reads, reg, &RegisterRead::reg) == 0) {
    instruction_.reads.push_back({.reg = reg, .operand = kNoOperand});
  }
}

void Reading::AddWrite(RegisterId reg, uint16_t result) {
  if (reg != 0 &&
      std::ranges::count(instruction_.writes, reg, &RegisterWrite::reg) == 0) {
    instruction_.writes.push_back({.reg = reg, .result = result});
  }
}

void Reading::RemoveReads(RegisterId reg) { Remove(reg, instruction_.reads); }
void Reading::RemoveWrites(RegisterId reg) { Remove(reg, instruction_.writes); }

}  // namespace mca
