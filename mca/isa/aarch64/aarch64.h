#ifndef MCA_ISA_AARCH64_AARCH64_H_
#define MCA_ISA_AARCH64_AARCH64_H_

#include <memory>

#include "mca/isa/instruction_set.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<InstructionSet> MakeAArch64(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_AARCH64_AARCH64_H_
