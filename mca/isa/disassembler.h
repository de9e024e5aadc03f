#ifndef MCA_ISA_DISASSEMBLER_H_
#define MCA_ISA_DISASSEMBLER_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/isa/machine_instruction.h"
#include "mca/target/mc_context.h"
#include "mca/target/target.h"

namespace mca {

// LLVM's disassembler, and what an instruction set has to do around it. Each
// thread needs its own.
class Disassembler {
 public:
  // The arguments must outlive it. Libraries hold code for extensions that they
  // test for at run time, so it also takes `more_features`.
  Disassembler(const Target& target, const llvm::MCSubtargetInfo& subtarget,
               llvm::StringRef more_features = "");
  virtual ~Disassembler() = default;

  // Decodes the start of `bytes`. If they are no instruction it returns false,
  // and `size` is what to skip.
  virtual bool Decode(std::string_view bytes, uint64_t address, CodeState state,
                      llvm::MCInst& inst, uint64_t& size);

 protected:
  const Target& target() const { return target_; }

 private:
  const Target& target_;
  llvm::raw_null_ostream comments_;
  std::unique_ptr<llvm::MCSubtargetInfo> widened_;
  McContext context_;
  std::unique_ptr<llvm::MCDisassembler> disassembler_;
};

}  // namespace mca

#endif  // MCA_ISA_DISASSEMBLER_H_
