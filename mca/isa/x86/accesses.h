#ifndef MCA_ISA_X86_ACCESSES_H_
#define MCA_ISA_X86_ACCESSES_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "mca/isa/reading.h"
#include "mca/isa/x86/opcode.h"

namespace mca {

// How an opcode touches memory, other than as the stack.
struct X86Access {
  enum class Kind : uint8_t {
    kNone,
    kOperand,   // An address of five operands.
    kAbsolute,  // An offset and a segment.
    kString,    // At rsi, rdi or both, which then move on.
    kAtRdi,
  };

  Kind kind = Kind::kNone;
  bool loads = false;
  bool stores = false;
  bool moves_no_data = false;
  uint16_t bytes = 0;  // 0 if the extent is unknown.
};

// `intel` prints Intel's syntax, which alone spells out an operand's size.
X86Access X86AccessOf(const Reading& reading, const X86Opcode& opcode,
                      absl::FunctionRef<std::string()> intel);

// Also gives the traits of the address, whether or not memory is touched.
void ReadX86Access(const X86Access& access, const X86Opcode& opcode,
                   Reading& reading);

// A relocation is for the immediate only where that ends the instruction.
uint64_t X86Immediate(const Reading& reading, const X86Opcode& opcode);

}  // namespace mca

#endif  // MCA_ISA_X86_ACCESSES_H_
