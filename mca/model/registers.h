#ifndef MCA_MODEL_REGISTERS_H_
#define MCA_MODEL_REGISTERS_H_

#include <cstdint>
#include <vector>

namespace mca {

// LLVM's number for an architectural register; 0 is none.
using RegisterId = uint16_t;

// Registers that no instruction names, for values that pass between ops.
inline constexpr int kNumPseudoRegisters = 5;
inline constexpr RegisterId kFirstPseudoRegister =
    0x10000 - kNumPseudoRegisters;
inline constexpr RegisterId kCarryFlag = kFirstPseudoRegister;
inline constexpr RegisterId kOverflowFlag = kFirstPseudoRegister + 1;
// Each call reads and writes it, since callees do not run side by side.
inline constexpr RegisterId kCallee = kFirstPseudoRegister + 2;
// These stay within an instruction.
inline constexpr RegisterId kLoadedValue = kFirstPseudoRegister + 3;
inline constexpr RegisterId kStoredValue = kFirstPseudoRegister + 4;

// How the registers of an instruction set contain each other.
class RegisterHierarchy {
 public:
  virtual ~RegisterHierarchy() = default;

  virtual int size() const = 0;
  // Both are transitive and leave out `reg` itself.
  virtual std::vector<RegisterId> SubRegisters(RegisterId reg) const = 0;
  virtual std::vector<RegisterId> SuperRegisters(RegisterId reg) const = 0;
  // A part that no instruction can name, such as the upper half of eax.
  virtual bool IsArtificial(RegisterId reg) const = 0;
};

}  // namespace mca

#endif  // MCA_MODEL_REGISTERS_H_
