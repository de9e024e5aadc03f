#ifndef MCA_INPUT_FLOW_JUMP_TABLES_H_
#define MCA_INPUT_FLOW_JUMP_TABLES_H_

#include <vector>

#include "mca/input/flow/evaluator.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// Where the entries of a table lead.
struct Cases {
  std::vector<Location> targets;  // Those within the function.
  Location table_end = 0;
};

// `destination` is that of a computed jump of `function`, and has an entry. The
// table ends by `limit`.
Cases ReadJumpTable(const Value& destination, const Image& image,
                    const Function& function, const Flowchart& chart,
                    Location limit);

// For a jump into a row of jumps, whose destination has a stride.
Cases ReadRowOfJumps(const Value& destination, const Flowchart& chart);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_JUMP_TABLES_H_
