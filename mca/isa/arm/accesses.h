#ifndef MCA_ISA_ARM_ACCESSES_H_
#define MCA_ISA_ARM_ACCESSES_H_

#include <cstdint>

#include "mca/isa/reading.h"

namespace mca {

// What the name and the operand list of a load or a store tell.
struct ArmAccess {
  // What follows the base. Arm's manual numbers the modes.
  enum class Offset : uint8_t {
    kUnknown,
    kNone,
    kNumber,
    kRegister,
    kShifted,  // Thumb-2's index and its shift.
    kMode2,
    kMode3,
    kMode5,
    kLiteral,    // It has no base either.
    kList,       // Of registers.
    kStructure,  // NEON's alignment, and perhaps a register to add.
  };
  enum class Indexing : uint8_t { kNone, kBefore, kAfter };

  static ArmAccess Of(const Reading& first);
  bool is_known() const { return bytes != 0 && offset != Offset::kUnknown; }

  Offset offset = Offset::kUnknown;
  Indexing indexing = Indexing::kNone;
  Direction direction = Direction::kLoad;
  int8_t base = -1;    // Its operand; -1 for the stack pointer.
  uint16_t bytes = 0;  // For a list, of each register.
  uint8_t unit = 1;
};

// The program counter is left in the address as a register.
void ReadArmAccess(const ArmAccess& access, Reading& reading);

}  // namespace mca

#endif  // MCA_ISA_ARM_ACCESSES_H_
