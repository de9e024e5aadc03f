#ifndef MCA_ANALYSIS_SUBJECT_H_
#define MCA_ANALYSIS_SUBJECT_H_

#include <span>
#include <string_view>

#include "mca/analysis/register_namer.h"
#include "mca/builder/block.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/report/explanation.h"

namespace mca {

// A region that has its verdict, with all that it takes to build it again.
struct Subject {
  std::span<const Instruction> instructions;
  // For each, a name that is the same for those that could be reordered.
  std::span<const std::string_view> operations;
  const RegisterHierarchy& registers;
  const Block& block;
  const Verdict& verdict;
  Names names;
};

}  // namespace mca

#endif  // MCA_ANALYSIS_SUBJECT_H_
