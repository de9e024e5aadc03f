#ifndef MCA_TARGET_MC_CONTEXT_H_
#define MCA_TARGET_MC_CONTEXT_H_

#include <memory>

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/SourceMgr.h"
#include "mca/target/target.h"

namespace mca {

// The owner of the symbols and expressions that instructions point to.
class McContext {
 public:
  // The arguments must outlive it. Without sources there are no sections.
  McContext(const Target& target, const llvm::MCSubtargetInfo& subtarget,
            const llvm::SourceMgr* sources = nullptr)
      : context_(target.triple(), &target.syntax(), &target.registers(),
                 &subtarget, sources) {
    if (sources == nullptr) return;
    sections_.reset(
        target.llvm_target().createMCObjectFileInfo(context_, /*PIC=*/false));
    context_.setObjectFileInfo(sections_.get());
  }

  llvm::MCContext& get() { return context_; }

 private:
  llvm::MCContext context_;
  std::unique_ptr<llvm::MCObjectFileInfo> sections_;
};

}  // namespace mca

#endif  // MCA_TARGET_MC_CONTEXT_H_
