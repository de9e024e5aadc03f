#ifndef MCA_ISA_X86_OPCODE_H_
#define MCA_ISA_X86_OPCODE_H_

#include <cstdint>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"

namespace mca {

// What the name and the operand list of an x86 opcode tell. A name such as
// ADD64ri8 is a mnemonic, a width and a form.
struct X86Opcode {
  enum class Encoding : uint8_t { kLegacy, kVex, kXop, kEvex };
  // How the result follows from the operands, if linearly.
  enum class Linear : uint8_t {
    kNo,
    kAddress,
    kSet,  // To the last operand.
    kAdd,  // The last operand, or what it loads.
    kSubtract,
    kIncrement,
    kDecrement,
    kShiftLeft,
  };
  enum class Stack : uint8_t { kNo, kPush, kPop, kLeave, kCallOrReturn };
  // The conditional branches that Intel's cores fuse it with.
  enum class Fusible : uint8_t { kNo, kTest, kCompare, kArithmetic, kCount };

  static X86Opcode Parse(llvm::StringRef name, const llvm::MCInstrDesc& desc);

  llvm::StringRef mnemonic;
  Encoding encoding = Encoding::kLegacy;
  int width = 0;     // In bits, or 0.
  int address = -1;  // The first of an address's five operands.
  Linear linear = Linear::kNo;
  Stack stack = Stack::kNo;
  Fusible fusible = Fusible::kNo;
  Idiom idiom = Idiom::kNone;
  uint8_t flags_read = kAllFlags;  // If it reads or writes the flags at all.
  uint8_t flags_written = kAllFlags;
  uint8_t prefix_bytes = 0;   // Before the opcode byte, whatever the operands.
  bool has_encoding = false;  // Otherwise only the code generator knows it.
  bool may_add_rex = false;
  bool has_condition = false;  // As its last operand.
  bool has_immediate = false;  // Likewise.
  bool has_length_changing_prefix = false;
  bool is_copy = false;
  bool is_masked = false;
  bool touches_memory = true;  // Otherwise an address is only computed.
};

}  // namespace mca

#endif  // MCA_ISA_X86_OPCODE_H_
