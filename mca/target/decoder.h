#ifndef MCA_TARGET_DECODER_H_
#define MCA_TARGET_DECODER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/target/cpu.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/mc_context.h"

namespace mca {

// Machine code as instructions. Each thread needs its own. It costs nothing
// until it is used.
class Decoder {
 public:
  // `cpu` must outlive the decoder, and the decoder its results.
  explicit Decoder(const Cpu& cpu) : cpu_(cpu) {}

  // Sets `instruction`, but not its annotations, from the start of `bytes`,
  // which lie at `address`. If they are no instruction it returns false, and
  // the placement has the size to skip.
  bool Decode(std::string_view bytes, uint64_t address,
              MachineInstruction& instruction);

 private:
  void SetUp();
  bool DecodeOne(std::string_view bytes, uint64_t address, llvm::MCInst& inst,
                 uint64_t& size);

  const Cpu& cpu_;
  llvm::raw_null_ostream comments_;
  std::unique_ptr<llvm::MCSubtargetInfo> widened_subtarget_;
  std::optional<McContext> context_;
  std::unique_ptr<llvm::MCDisassembler> disassembler_;
};

}  // namespace mca

#endif  // MCA_TARGET_DECODER_H_
