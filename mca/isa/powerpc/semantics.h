#ifndef MCA_ISA_POWERPC_SEMANTICS_H_
#define MCA_ISA_POWERPC_SEMANTICS_H_

#include <cstdint>
#include <memory>

#include "mca/isa/semantics_reader.h"
#include "mca/target/target.h"

namespace mca {

// The bits of a general branch's BO field that switch off a test.
inline constexpr int64_t kIgnoresCondition = 16;
inline constexpr int64_t kIgnoresCounter = 4;

// The numbers of two special registers.
inline constexpr int64_t kLinkNumber = 8;
inline constexpr int64_t kCounterNumber = 9;

std::unique_ptr<SemanticsReader> MakePowerPcSemantics(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_POWERPC_SEMANTICS_H_
