#ifndef MCA_ISA_RISCV_VECTOR_SEMANTICS_H_
#define MCA_ISA_RISCV_VECTOR_SEMANTICS_H_

#include <cstdint>
#include <optional>

#include "mca/isa/reading.h"
#include "mca/model/registers.h"

namespace mca {

// What the name of a vector opcode tells.
struct VectorForm {
  enum class Stride : uint8_t { kNone, kUnit, kOther };

  // Nothing for a scalar opcode.
  static std::optional<VectorForm> Of(const Reading& first);

  Stride stride = Stride::kNone;
  int whole_registers = 0;  // If it ignores the vector type.
  bool keeps_low_elements = false;
  bool writes_mask = false;
  bool takes_mask_as_data = false;
};

// `first_vector` is v0; v1 to v31 follow it.
void ReadVectorInstruction(const VectorForm& form, RegisterId first_vector,
                           Reading& reading);

}  // namespace mca

#endif  // MCA_ISA_RISCV_VECTOR_SEMANTICS_H_
