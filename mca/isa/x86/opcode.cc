#include "mca/isa/x86/opcode.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCInstrDesc.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

using Linear = X86Opcode::Linear;
using Encoding = X86Opcode::Encoding;
using Stack = X86Opcode::Stack;
using Fusible = X86Opcode::Fusible;

constexpr unsigned kAddressOperands = 5;

int FindAddress(llvm::StringRef mnemonic, const llvm::MCInstrDesc& desc) {
  if (mnemonic == "LEA") return 1;
  unsigned run = 0;
  for (unsigned i = 0; i < desc.getNumOperands(); ++i) {
    run = desc.operands()[i].OperandType == llvm::MCOI::OPERAND_MEMORY ? run + 1
                                                                       : 0;
    if (run == kAddressOperands) return static_cast<int>(i + 1 - run);
  }
  return -1;
}

// Narrower results keep a part of the old value, and are taken as unknown.
Linear LinearOf(const X86Opcode& opcode, llvm::StringRef form) {
  if (opcode.width < 32 || form.contains("_ND")) return Linear::kNo;
  if (opcode.mnemonic == "LEA") return Linear::kAddress;
  if (opcode.mnemonic == "ADD" && form == "rm") return Linear::kAdd;
  if (opcode.address >= 0 ||
      (!form.starts_with("r") && !form.starts_with("i"))) {
    return Linear::kNo;
  }
  return llvm::StringSwitch<Linear>(opcode.mnemonic)
      .Case("MOV", opcode.has_immediate ? Linear::kSet : Linear::kNo)
      .Case("ADD", Linear::kAdd)
      .Case("SUB", Linear::kSubtract)
      .Case("INC", Linear::kIncrement)
      .Case("DEC", Linear::kDecrement)
      .Case("SHL", opcode.has_immediate ? Linear::kShiftLeft : Linear::kNo)
      .Default(Linear::kNo);
}

// Read, then written.
std::pair<uint8_t, uint8_t> FlagsOf(llvm::StringRef mnemonic) {
  using Parts = std::pair<uint8_t, uint8_t>;
  return llvm::StringSwitch<Parts>(mnemonic)
      .Cases({"INC", "DEC"}, Parts{0, kOverflow | kOtherFlags})
      .Cases({"ADC", "SBB"}, Parts{kCarry, kAllFlags})
      .Cases({"ADCX", "CMC"}, Parts{kCarry, kCarry})
      .Case("ADOX", Parts{kOverflow, kOverflow})
      .Cases({"ROL", "ROR"}, Parts{0, kCarry | kOverflow})
      .Cases({"RCL", "RCR"}, Parts{kCarry, kCarry | kOverflow})
      .Cases({"BT", "BTC", "BTR", "BTS", "CLC", "STC"}, Parts{0, kCarry})
      .Cases({"LAHF", "SAHF"},
             Parts{kCarry | kOtherFlags, kCarry | kOtherFlags})
      .Default({kAllFlags, kAllFlags});
}

// Masked forms depend on their mask, and comparisons into one are no idiom.
Idiom IdiomOf(const X86Opcode& opcode, llvm::StringRef name) {
  if (opcode.address >= 0 || opcode.is_masked) return Idiom::kNone;
  llvm::StringRef mnemonic = opcode.mnemonic;
  if (mnemonic == "XOR" || mnemonic == "SUB") {
    return opcode.width >= 32 ? Idiom::kZero : Idiom::kNone;
  }
  mnemonic.consume_front("V");
  if (mnemonic.starts_with("PXOR") || mnemonic.starts_with("XORP"))
    return Idiom::kZero;
  const bool is_difference =
      mnemonic.consume_front("PSUB") && mnemonic.size() <= 2;
  const bool is_comparison =
      (mnemonic.starts_with("PCMPEQ") || mnemonic.starts_with("PCMPGT")) &&
      !name.contains('Z');
  return is_difference || is_comparison ? Idiom::kBreaksDependencies
                                        : Idiom::kNone;
}

// LLVM does not install the header that names the fields of TSFlags. A test
// checks these offsets against its encoder, over all opcodes.
void ReadEncoding(uint64_t flags, X86Opcode& opcode) {
  opcode.has_encoding = (flags & 127) != 0;
  const bool is_16_bit = (flags >> 7 & 3) == 1;
  const bool has_mandatory_prefix = (flags >> 11 & 3) != 0;
  const uint64_t map = flags >> 13 & 15;
  const bool is_wide = (flags >> 17 & 1) != 0;
  const Encoding encoding = opcode.encoding =
      static_cast<Encoding>(flags >> 29 & 3);
  if (encoding == Encoding::kLegacy) {
    opcode.prefix_bytes = int{is_16_bit} + int{has_mandatory_prefix} +
                          int{is_wide} + std::min<uint64_t>(map, 2);
    opcode.may_add_rex = !is_wide;
  } else {
    opcode.prefix_bytes =
        encoding == Encoding::kEvex ? 4 : 2 + int{is_wide || map > 1};
  }
}

}  // namespace

X86Opcode X86Opcode::Parse(llvm::StringRef name,
                           const llvm::MCInstrDesc& desc) {
  X86Opcode opcode;
  opcode.mnemonic = name.take_while(llvm::isUpper);
  llvm::StringRef form = name.drop_front(opcode.mnemonic.size());
  if (form.consumeInteger(10, opcode.width)) opcode.width = 0;
  const llvm::StringRef mnemonic = opcode.mnemonic;

  opcode.address = FindAddress(mnemonic, desc);
  opcode.touches_memory = mnemonic != "LEA" && !mnemonic.starts_with("NOOP");
  opcode.has_condition =
      llvm::is_contained({"JCC", "CMOV", "SETCC"}, mnemonic) &&
      desc.getNumOperands() != 0;
  opcode.has_immediate =
      desc.getNumOperands() != 0 && desc.operands().back().RegClass < 0 &&
      !opcode.has_condition && !desc.isBranch() && !desc.isCall() &&
      desc.operands().back().OperandType != llvm::MCOI::OPERAND_MEMORY;
  opcode.has_length_changing_prefix =
      opcode.width == 16 && (form.ends_with("i") || form == "i16") &&
      llvm::is_contained({"ADD", "ADC", "SUB", "SBB", "AND", "OR", "XOR", "CMP",
                          "TEST", "IMUL", "MOV"},
                         mnemonic);
  const llvm::StringRef suffix =
      name.take_until([](char c) { return c == '_'; });
  opcode.is_masked = name.starts_with("V") &&
                     (suffix.ends_with("k") || suffix.ends_with("kz"));
  ReadEncoding(desc.TSFlags, opcode);
  opcode.linear = LinearOf(opcode, form);
  opcode.idiom = IdiomOf(opcode, name);
  std::tie(opcode.flags_read, opcode.flags_written) = FlagsOf(mnemonic);
  opcode.stack = llvm::StringSwitch<Stack>(mnemonic)
                     .Cases({"PUSH", "PUSHF", "PUSHP"},
                            opcode.width >= 16 ? Stack::kPush : Stack::kNo)
                     .Cases({"POP", "POPF", "POPP"},
                            opcode.width >= 16 ? Stack::kPop : Stack::kNo)
                     .Case("LEAVE", Stack::kLeave)
                     .Cases({"CALL", "RET"}, Stack::kCallOrReturn)
                     .Default(Stack::kNo);
  opcode.fusible =
      llvm::StringSwitch<Fusible>(mnemonic)
          .Case("TEST", Fusible::kTest)
          .Case("AND", desc.mayStore() ? Fusible::kNo : Fusible::kTest)
          .Case("CMP", Fusible::kCompare)
          .Cases({"ADD", "SUB"},
                 desc.mayStore() ? Fusible::kNo : Fusible::kArithmetic)
          .Cases({"INC", "DEC"},
                 desc.mayStore() ? Fusible::kNo : Fusible::kCount)
          .Default(Fusible::kNo);
  // Indices are assumed not to overflow, so extending one changes nothing.
  opcode.is_copy = ((mnemonic == "MOV" || opcode.stack == Stack::kPush ||
                     opcode.stack == Stack::kPop) &&
                    opcode.width >= 32 && !opcode.has_immediate) ||
                   mnemonic == "CDQE" ||
                   (mnemonic == "MOVSX" && form.ends_with("32"));
  return opcode;
}

}  // namespace mca
