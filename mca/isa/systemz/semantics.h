#ifndef MCA_ISA_SYSTEMZ_SEMANTICS_H_
#define MCA_ISA_SYSTEMZ_SEMANTICS_H_

#include <memory>

#include "mca/isa/semantics_reader.h"

namespace mca {

std::unique_ptr<SemanticsReader> MakeSystemZSemantics();

}  // namespace mca

#endif  // MCA_ISA_SYSTEMZ_SEMANTICS_H_
