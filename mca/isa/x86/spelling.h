#ifndef MCA_ISA_X86_SPELLING_H_
#define MCA_ISA_X86_SPELLING_H_

#include "mca/isa/spelling.h"

namespace mca {

const Spelling& X86Spelling();

}  // namespace mca

#endif  // MCA_ISA_X86_SPELLING_H_
