#ifndef MCA_ISA_X86_TIMING_FORMS_H_
#define MCA_ISA_X86_TIMING_FORMS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/registers.h"

namespace mca {

enum class RegisterKind : uint8_t { kGeneral, kVector, kMask, kMmx, kFlags };

// An instruction on registers and constants that stands for its kin in memory,
// under a mask and in other encodings.
struct Form {
  struct Slot {
    int operand = -1;  // Or it is implicit, and has this number:
    int number = 0;
    RegisterKind kind = RegisterKind::kGeneral;
    bool is_tied = false;  // An input that is also a result.
    std::array<RegisterId, 16> registers = {};  // By number.
  };

  llvm::MCInst inst;
  std::vector<unsigned> opcodes;       // Those that it stands for.
  std::vector<unsigned> on_registers;  // Of them, the ones that are like it.
  std::string family;    // Its mnemonic, whatever the width and the encoding.
  llvm::StringRef when;  // The trait, if it is a special case of its opcode.
  llvm::StringRef role;  // A name for the units that run it.
  llvm::StringRef slow_unit;  // And for what holds it back, if it is slow.
  std::vector<Slot> results;
  std::vector<Slot> inputs;
  // Implicit registers that would make a chain of it: general ones, by number.
  uint16_t chained = 0;
  bool chains_flags = false;
  bool has_implicit_registers = false;
  bool divides = false;  // Or takes a root.
  bool is_vector = false;
  // It runs beside any other form without a penalty.
  bool is_sociable = true;
  bool is_legacy = false;
  bool is_copy = false;
  bool gives_zero = false;  // If its inputs are the same.
  bool keeps_upper_bits = false;
};

// Every form for user mode that LLVM knows, whether or not a CPU has it.
std::vector<Form> ListForms(X86Toolkit& toolkit);

// The opcode with some operands, if it is a real one.
std::optional<llvm::MCInst> AnyInstance(unsigned opcode,
                                        const X86Toolkit& toolkit);

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_FORMS_H_
