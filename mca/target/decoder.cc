#include "mca/target/decoder.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr uint64_t kLongestX86Instruction = 15;
// X86::IP_HAS_LOCK, whose header is not installed.
constexpr unsigned kX86LockFlag = 1U << 4;

}  // namespace

void Decoder::SetUp() {
  const Target& target = *cpu_.target;
  // LLVM crashes on printing much of what it decodes there.
  if (target.triple().getArch() == llvm::Triple::lanai) {
    llvm::reportFatalUsageError("Lanai is read only as assembly");
  }
  // Libraries hold code for extensions that they test for at run time.
  if (target.triple().isAArch64()) {
    widened_subtarget_ = target.MakeSubtarget("", "+all");
  }
  disassembler_.reset(target.llvm_target().createMCDisassembler(
      widened_subtarget_ ? *widened_subtarget_ : *cpu_.subtarget,
      context_.emplace(cpu_).get()));
}

bool Decoder::DecodeOne(std::string_view bytes, uint64_t address,
                        llvm::MCInst& inst, uint64_t& size) {
  inst.clear();
  inst.setFlags(0);
  return disassembler_->getInstruction(
             inst, size, llvm::arrayRefFromStringRef(bytes), address,
             comments_) != llvm::MCDisassembler::Fail;
}

bool Decoder::Decode(std::string_view bytes, uint64_t address,
                     MachineInstruction& instruction) {
  if (disassembler_ == nullptr) SetUp();
  const Target& target = *cpu_.target;
  // LLVM would take any number of prefixes.
  if (target.triple().isX86()) bytes = bytes.substr(0, kLongestX86Instruction);
  llvm::MCInst& inst = instruction.inst;
  uint64_t size = 0;
  bool is_valid = DecodeOne(bytes, address, inst, size);
  // LLVM returns some x86 prefixes as instructions of their own.
  unsigned flags = 0;
  while (is_valid && target.triple().isX86() && inst.getNumOperands() == 0) {
    const llvm::StringRef name = target.opcodes().getName(inst.getOpcode());
    if (!name.ends_with("_PREFIX")) break;
    if (name == "LOCK_PREFIX") flags = kX86LockFlag;
    uint64_t rest = 0;
    is_valid = size < bytes.size() &&
               DecodeOne(bytes.substr(size), address + size, inst, rest);
    size += rest;
  }
  inst.setFlags(inst.getFlags() | flags);
  if (!is_valid) {
    size =
        target.triple().isX86()
            ? 1
            : std::max<uint64_t>(size, target.syntax().getMinInstAlignment());
  }
  instruction.is_decoded = true;
  instruction.placement = {
      .address = address,
      .size = static_cast<uint8_t>(std::min<uint64_t>(size, bytes.size()))};
  return is_valid;
}

}  // namespace mca
