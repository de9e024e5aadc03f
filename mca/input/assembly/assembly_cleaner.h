#ifndef MCA_INPUT_ASSEMBLY_ASSEMBLY_CLEANER_H_
#define MCA_INPUT_ASSEMBLY_ASSEMBLY_CLEANER_H_

#include <string_view>

#include "mca/input/assembly/source_text.h"
#include "mca/isa/instruction_set.h"

namespace mca {

// Makes a compiler's output, or a paste of it, fit for LLVM's assembler. The
// directives that only serve debuggers and linkers go, since assemblers
// disagree on them most, and the source lines that they gave are kept aside.
SourceText CleanAssembly(std::string_view text, const InstructionSet& isa);

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_ASSEMBLY_CLEANER_H_
