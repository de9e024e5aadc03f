#ifndef MCA_ISA_MACHINE_INSTRUCTION_H_
#define MCA_ISA_MACHINE_INSTRUCTION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "llvm/MC/MCInst.h"
#include "mca/model/instruction.h"

namespace mca {

// Where something lies in a program. In a linked one it is the address. Before
// that, each section and each symbol from elsewhere has a made-up place, far
// from the others.
using Location = uint64_t;

// What earlier code sets for an instruction, such as Thumb's mode or RISC-V's
// vector type. Only its instruction set knows the form.
using CodeState = uint32_t;

// What the code or the comments before an instruction say about it.
struct Annotations {
  std::optional<int> latency;
  CodeState state = 0;
};

// What a label or a relocation gives to an instruction's constant operand.
struct Reference {
  uint64_t value = 0;
  bool is_set = false;
  // The instruction helps to form the address of the global offset table. That
  // counts as 0, so that an offset from there is a location.
  bool is_base = false;
  bool ends_instruction = false;  // Of a relocation: its four bytes do.
};

// An instruction as it was read, before any CPU has timed it.
struct MachineInstruction {
  std::string_view encoding() const { return {bytes.data(), placement.size}; }

  llvm::MCInst inst;
  Annotations annotations;
  // From machine code, so that a branch holds a distance and not a label.
  bool is_decoded = false;
  std::array<char, 20> bytes = {};  // If it is.
  Placement placement;
  Location location = 0;
  Reference reference;
};

}  // namespace mca

#endif  // MCA_ISA_MACHINE_INSTRUCTION_H_
