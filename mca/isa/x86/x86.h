#ifndef MCA_ISA_X86_X86_H_
#define MCA_ISA_X86_X86_H_

#include <memory>

#include "mca/isa/instruction_set.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<InstructionSet> MakeX86(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_X86_X86_H_
