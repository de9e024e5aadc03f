#ifndef MCA_MODEL_TRAITS_H_
#define MCA_MODEL_TRAITS_H_

#include <cstdint>

namespace mca {

// What an instruction's operands say that its opcode does not, as a set. Models
// name them as in models/schema.td. The bits that are not here belong to the
// instruction set, and only it and its models give them a meaning.
using Traits = uint16_t;

namespace trait {

inline constexpr Traits kIndexed = 1 << 0;      // The address has an index.
inline constexpr Traits kScaledIndex = 1 << 1;  // By more than 1.
inline constexpr Traits kPcRelative = 1 << 3;
inline constexpr Traits kDisplaced = 1 << 4;  // The address has an offset.
inline constexpr Traits kHasImmediate = 1 << 5;
// A copy of a register to itself.
inline constexpr Traits kSameRegister = 1 << 8;
inline constexpr Traits kAccessesMemory = 1 << 9;
inline constexpr Traits kMasked = 1 << 10;

}  // namespace trait
}  // namespace mca

#endif  // MCA_MODEL_TRAITS_H_
