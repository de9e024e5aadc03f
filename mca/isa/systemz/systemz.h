#ifndef MCA_ISA_SYSTEMZ_SYSTEMZ_H_
#define MCA_ISA_SYSTEMZ_SYSTEMZ_H_

#include <memory>

#include "mca/isa/instruction_set.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<InstructionSet> MakeSystemZ(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_SYSTEMZ_SYSTEMZ_H_
