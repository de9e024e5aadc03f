#ifndef MCA_ISA_RISCV_SEMANTICS_H_
#define MCA_ISA_RISCV_SEMANTICS_H_

#include <memory>

#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/semantics_reader.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<SemanticsReader> MakeRiscvSemantics(
    const Target& target, const llvm::MCSubtargetInfo& subtarget);

}  // namespace mca

#endif  // MCA_ISA_RISCV_SEMANTICS_H_
