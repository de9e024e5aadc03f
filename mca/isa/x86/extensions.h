#ifndef MCA_ISA_X86_EXTENSIONS_H_
#define MCA_ISA_X86_EXTENSIONS_H_

#include "absl/container/inlined_vector.h"
#include "llvm/ADT/StringRef.h"
#include "mca/isa/x86/opcode.h"

namespace mca {

// LLVM's features that an opcode needs, as far as its name and encoding tell.
absl::InlinedVector<llvm::StringRef, 3> ExtensionsOf(llvm::StringRef name,
                                                     const X86Opcode& opcode);

}  // namespace mca

#endif  // MCA_ISA_X86_EXTENSIONS_H_
