#include "mca/target/encoder.h"

#include <cstddef>
#include <cstdint>
#include <string>

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "mca/target/cpu.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {

Encoder::Encoder(const Cpu& cpu) : cpu_(cpu), context_(cpu) {
  const Target& target = *cpu.target;
  emitter_.reset(target.llvm_target().createMCCodeEmitter(target.opcodes(),
                                                          context_.get()));
}

std::string Encoder::Encode(const MachineInstruction& instruction) {
  const llvm::MCInst& inst = instruction.inst;
  llvm::SmallString<16> bytes;
  llvm::SmallVector<llvm::MCFixup, 2> fixups;
  emitter_->encodeInstruction(inst, bytes, fixups, *cpu_.subtarget);
  // x86 leaves a branch's distance to the linker, even if it is a number.
  if (cpu_.target->triple().isX86() && fixups.size() == 1 &&
      instruction.is_decoded) {
    uint64_t distance = inst.getOperand(0).getImm();
    for (size_t i = fixups[0].getOffset(); i < bytes.size();
         ++i, distance >>= 8) {
      bytes[i] = static_cast<char>(distance);
    }
  }
  return std::string(bytes);
}

}  // namespace mca
