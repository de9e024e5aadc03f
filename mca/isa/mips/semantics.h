#ifndef MCA_ISA_MIPS_SEMANTICS_H_
#define MCA_ISA_MIPS_SEMANTICS_H_

#include <memory>

#include "mca/isa/semantics_reader.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<SemanticsReader> MakeMipsSemantics(const Target& target);

}  // namespace mca

#endif  // MCA_ISA_MIPS_SEMANTICS_H_
