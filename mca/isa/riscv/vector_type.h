#ifndef MCA_ISA_RISCV_VECTOR_TYPE_H_
#define MCA_ISA_RISCV_VECTOR_TYPE_H_

#include <bit>
#include <cstdint>

#include "mca/isa/machine_instruction.h"

namespace mca {

// RISC-V's CodeState: what the last vsetvli, or an annotation, set.
struct VectorType {
  static VectorType Of(CodeState state) {
    return std::bit_cast<VectorType>(state);
  }
  CodeState state() const { return std::bit_cast<CodeState>(*this); }

  uint32_t has_lmul : 1 = 0;
  uint32_t lmul : 3 = 0;  // As vtype encodes it.
  uint32_t keeps_tail : 1 = 0;
  uint32_t keeps_masked : 1 = 0;
  uint32_t length : 10 = 0;  // In elements, if it is a constant.
  uint32_t sew : 16 = 0;     // In bits, or 0.
};

}  // namespace mca

#endif  // MCA_ISA_RISCV_VECTOR_TYPE_H_
