#ifndef MCA_CPU_DECODER_H_
#define MCA_CPU_DECODER_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "mca/cpu/cpu.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/interpreter.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// Machine code as instructions. Each thread needs its own. It costs nothing
// until it is used.
class Decoder {
 public:
  // `cpu` must outlive the decoder, and the decoder its results.
  explicit Decoder(const Cpu& cpu)
      : cpu_(cpu), interpreter_(*cpu.isa, *cpu.subtarget) {}

  const Cpu& cpu() const { return cpu_; }
  const InstructionSet& isa() const { return *cpu_.isa; }
  Interpreter& interpreter() { return interpreter_; }

  // Sets `instruction` from the start of `bytes`, which lie at `address`. That
  // is also its location. If they are no instruction it returns false, and the
  // placement has the size to skip.
  bool Decode(std::string_view bytes, uint64_t address, CodeState state,
              MachineInstruction& instruction);

 private:
  const Cpu& cpu_;
  Interpreter interpreter_;
  std::unique_ptr<Disassembler> disassembler_;
};

}  // namespace mca

#endif  // MCA_CPU_DECODER_H_
