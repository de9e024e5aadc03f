#include "mca/cpu/decoder.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "mca/isa/machine_instruction.h"

namespace mca {

bool Decoder::Decode(std::string_view bytes, uint64_t address, CodeState state,
                     MachineInstruction& instruction) {
  if (disassembler_ == nullptr)
    disassembler_ = isa().MakeDisassembler(*cpu_.subtarget);
  uint64_t size = 0;
  const bool is_valid =
      disassembler_->Decode(bytes, address, state, instruction.inst, size);
  size = std::min<uint64_t>(size, bytes.size());
  bytes.copy(instruction.bytes.data(), instruction.bytes.size());
  instruction.annotations.state = state;
  instruction.is_decoded = true;
  instruction.placement = {.address = address,
                           .size = static_cast<uint8_t>(size)};
  instruction.location = address;
  instruction.reference = {};
  return is_valid;
}

}  // namespace mca
