#include "mca/cpu/encoder.h"

#include <string>

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCFixup.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {

Encoder::Encoder(const Cpu& cpu)
    : cpu_(cpu), context_(*cpu.target, *cpu.subtarget) {
  const Target& target = *cpu.target;
  emitter_.reset(target.llvm_target().createMCCodeEmitter(target.opcodes(),
                                                          context_.get()));
}

std::string Encoder::Encode(const MachineInstruction& instruction) {
  if (instruction.is_decoded) return std::string(instruction.encoding());
  llvm::SmallString<16> bytes;
  llvm::SmallVector<llvm::MCFixup, 2> fixups;
  emitter_->encodeInstruction(instruction.inst, bytes, fixups, *cpu_.subtarget);
  return std::string(bytes);
}

}  // namespace mca
