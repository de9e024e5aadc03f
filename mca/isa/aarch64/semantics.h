#ifndef MCA_ISA_AARCH64_SEMANTICS_H_
#define MCA_ISA_AARCH64_SEMANTICS_H_

#include <memory>

#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/semantics_reader.h"

namespace mca {

std::unique_ptr<SemanticsReader> MakeAArch64Semantics(
    const llvm::MCSubtargetInfo& subtarget);

}  // namespace mca

#endif  // MCA_ISA_AARCH64_SEMANTICS_H_
