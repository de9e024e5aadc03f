#ifndef MCA_ISA_AARCH64_ACCESSES_H_
#define MCA_ISA_AARCH64_ACCESSES_H_

#include <cstdint>

#include "llvm/ADT/StringRef.h"
#include "mca/isa/reading.h"

namespace mca {

// The shortest that SVE allows. Any length gives the same dependencies, since
// accesses and pointers all count in vectors.
inline constexpr int kSveBytes = 16;

// What the name of a load or a store tells.
struct AArch64Access {
  // How it gives its address, which is its last operands.
  enum class Addressing : uint8_t {
    kUnknown,
    kOffset,  // A base and an offset.
    kPreIndex,
    kPostIndex,
    kExtended,  // A base, an index, an extension and whether it is scaled.
    kScaled,    // A base and an index.
    kBase,
    kBasePostIndex,  // A base, and a register or the size to add afterwards.
    kBaseIncrement,  // A base, which moves on by the size afterwards.
    kBaseDecrement,  // Or back, before.
    kLiteral,
  };

  static AArch64Access Parse(llvm::StringRef name);
  bool is_known() const {
    return bytes != 0 && addressing != Addressing::kUnknown;
  }

  Addressing addressing = Addressing::kUnknown;
  uint16_t bytes = 0;
  uint16_t unit = 1;  // Of the offset or the index.
  Direction direction = Direction::kLoad;
};

void ReadAArch64Access(const AArch64Access& access, Reading& reading);

}  // namespace mca

#endif  // MCA_ISA_AARCH64_ACCESSES_H_
