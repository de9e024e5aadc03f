#ifndef MCA_ISA_RISCV_VECTOR_TIMING_H_
#define MCA_ISA_RISCV_VECTOR_TIMING_H_

#include "llvm/ADT/StringRef.h"
#include "mca/isa/riscv/vector_type.h"
#include "mca/model/rules.h"

namespace mca {

// The opcode that LLVM times a vector instruction as. Any other is its own.
unsigned TimedVectorOpcode(unsigned opcode, llvm::StringRef name,
                           const VectorType& type, const Rules& rules);

}  // namespace mca

#endif  // MCA_ISA_RISCV_VECTOR_TIMING_H_
