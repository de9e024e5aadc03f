#ifndef MCA_INPUT_LISTING_LISTING_H_
#define MCA_INPUT_LISTING_LISTING_H_

#include <string_view>

#include "mca/input/assembly/source_text.h"
#include "mca/isa/instruction_set.h"

namespace mca {

// Whether `text` starts like the output of objdump, llvm-objdump, gdb or perf
// annotate.
bool LooksLikeListing(std::string_view text);

// Turns such output into assembly. An instruction's bytes, where they are
// shown, are preferred to its text.
SourceText TranslateListing(std::string_view text, const InstructionSet& isa);

}  // namespace mca

#endif  // MCA_INPUT_LISTING_LISTING_H_
