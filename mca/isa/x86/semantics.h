#ifndef MCA_ISA_X86_SEMANTICS_H_
#define MCA_ISA_X86_SEMANTICS_H_

#include <memory>

#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/semantics_reader.h"
#include "mca/target/target.h"

namespace mca {

// In MCInst's flags; LLVM does not install the header that names them.
inline constexpr unsigned kX86RepeatPrefixes = 1 << 2 | 1 << 3;
inline constexpr unsigned kX86LockPrefix = 1 << 4;

// The CodeState after a call in 32-bit code, which finds its own address so.
inline constexpr CodeState kX86AfterCall = 1;
inline constexpr CodeState kX86AfterCallOfNext = 2;

std::unique_ptr<SemanticsReader> MakeX86Semantics(
    const Target& target, const llvm::MCSubtargetInfo& subtarget);

}  // namespace mca

#endif  // MCA_ISA_X86_SEMANTICS_H_
