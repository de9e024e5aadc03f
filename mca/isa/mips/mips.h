#ifndef MCA_ISA_MIPS_MIPS_H_
#define MCA_ISA_MIPS_MIPS_H_

#include <memory>

#include "mca/isa/instruction_set.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<InstructionSet> MakeMips(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_MIPS_MIPS_H_
