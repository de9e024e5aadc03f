#ifndef MCA_CPU_ENCODER_H_
#define MCA_CPU_ENCODER_H_

#include <memory>
#include <string>

#include "llvm/MC/MCCodeEmitter.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/machine_instruction.h"
#include "mca/target/mc_context.h"

namespace mca {

// Instructions as machine code. Each thread needs its own.
class Encoder {
 public:
  // `cpu` must outlive the encoder.
  explicit Encoder(const Cpu& cpu);

  // Labels are left as zeros, and a branch keeps the size that it has.
  std::string Encode(const MachineInstruction& instruction);

 private:
  const Cpu& cpu_;
  McContext context_;
  std::unique_ptr<llvm::MCCodeEmitter> emitter_;
};

}  // namespace mca

#endif  // MCA_CPU_ENCODER_H_
