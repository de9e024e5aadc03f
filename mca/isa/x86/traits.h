// The traits that only x86 has. models/schema.td describes them.

#ifndef MCA_ISA_X86_TRAITS_H_
#define MCA_ISA_X86_TRAITS_H_

#include "mca/model/traits.h"

namespace mca {

namespace x86_trait {

inline constexpr Traits kThreePartAddress = 1 << 2;
inline constexpr Traits kCompoundCondition = 1 << 6;
inline constexpr Traits kReadsCarryAndZero = 1 << 7;
inline constexpr Traits kLengthChangingPrefix = 1 << 11;
inline constexpr Traits kTwoConstants = 1 << 12;
inline constexpr Traits kHighByte = 1 << 13;
inline constexpr Traits kLocked = 1 << 14;
inline constexpr Traits kNumberedAsStackPointer = 1 << 15;

}  // namespace x86_trait

}  // namespace mca

#endif  // MCA_ISA_X86_TRAITS_H_
