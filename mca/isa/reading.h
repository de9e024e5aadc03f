#ifndef MCA_ISA_READING_H_
#define MCA_ISA_READING_H_

#include <cstdint>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {

// The register of an operand, or 0 if it is something else or is not there.
RegisterId RegisterAt(const llvm::MCInst& inst, unsigned index);
// The same for a number.
int64_t NumberAt(const llvm::MCInst& inst, unsigned index);

// For a read that no read-advance names.
inline constexpr uint16_t kNoOperand = 1000;

enum class Direction : uint8_t { kLoad, kStore, kBoth };

// One instruction while its semantics are worked out: its operands, and the
// steps that all instruction sets take.
class Reading {
 public:
  Reading(const Target& target, const MachineInstruction& source,
          Instruction& instruction)
      : target_(target), source_(source), instruction_(instruction) {}

  const Target& target() const { return target_; }
  const MachineInstruction& source() const { return source_; }
  const llvm::MCInst& inst() const { return source_.inst; }
  const llvm::MCInstrDesc& desc() const {
    return target_.opcodes().get(inst().getOpcode());
  }
  llvm::StringRef name() const {
    return target_.opcodes().getName(inst().getOpcode());
  }
  Instruction& instruction() { return instruction_; }
  Semantics& semantics() { return instruction_.semantics; }

  unsigned last() const { return inst().getNumOperands() - 1; }
  // The first input that LLVM's tables call a part of an address, or -1.
  int FirstMemoryOperand() const;
  llvm::StringRef NameOf(RegisterId reg) const {
    return target_.registers().getName(reg);
  }

  RegisterId Register(unsigned index) const {
    return RegisterAt(inst(), index);
  }
  // 0 for a register that is always zero.
  RegisterId Variable(unsigned index) const;
  int64_t Number(unsigned index) const { return NumberAt(inst(), index); }
  bool has_reference() const { return source_.reference.is_set; }
  // Of the operand that a symbol can stand in. A number counts in `unit`s.
  uint64_t Constant(unsigned index, int64_t unit = 1) const;
  // The same, where a number is a distance from `origin`.
  uint64_t Relative(unsigned index, int64_t unit, Location origin) const;
  // A hash of the opcode and the constants.
  uint64_t Signature() const;

  // Records an access, and that the registers of `address` are one.
  void Access(Direction direction, const LinearValue& address, unsigned bytes);
  // `value` is the new one of its own base.
  void WriteBack(const LinearValue& value);
  void Update(RegisterId reg, const LinearValue& value);
  // `reg` has one of `count` values, from 0.
  void Bound(RegisterId reg, uint64_t count);
  void MarkAddress(RegisterId reg);

  void AddRead(RegisterId reg);
  void AddWrite(RegisterId reg, uint16_t result = 0);
  void RemoveReads(RegisterId reg);
  void RemoveWrites(RegisterId reg);

 private:
  const Target& target_;
  const MachineInstruction& source_;
  Instruction& instruction_;
};

}  // namespace mca

#endif  // MCA_ISA_READING_H_
