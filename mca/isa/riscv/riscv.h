#ifndef MCA_ISA_RISCV_RISCV_H_
#define MCA_ISA_RISCV_RISCV_H_

#include <memory>

#include "mca/isa/instruction_set.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<InstructionSet> MakeRiscv(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_RISCV_RISCV_H_
