#include "mca/isa/disassembler.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {

Disassembler::Disassembler(const Target& target,
                           const llvm::MCSubtargetInfo& subtarget,
                           llvm::StringRef more_features)
    : target_(target), context_(target, subtarget) {
  if (!more_features.empty()) {
    widened_ = target.MakeSubtarget(
        subtarget.getCPU(),
        (subtarget.getFeatureString() + "," + more_features).str());
  }
  disassembler_.reset(target.llvm_target().createMCDisassembler(
      widened_ ? *widened_ : subtarget, context_.get()));
}

bool Disassembler::Decode(std::string_view bytes, uint64_t address,
                          CodeState /*state*/, llvm::MCInst& inst,
                          uint64_t& size) {
  inst.clear();
  inst.setFlags(0);
  if (disassembler_->getInstruction(inst, size,
                                    llvm::arrayRefFromStringRef(bytes), address,
                                    comments_) != llvm::MCDisassembler::Fail) {
    return true;
  }
  size = std::max<uint64_t>(size, target_.syntax().getMinInstAlignment());
  return false;
}

}  // namespace mca
