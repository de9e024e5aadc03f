#ifndef MCA_BUILDER_SLOT_ASSIGNMENT_H_
#define MCA_BUILDER_SLOT_ASSIGNMENT_H_

#include <cstddef>
#include <span>

#include "mca/builder/op.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/semantics.h"

namespace mca {

// The ops of an instruction that a core splits, in their order.
struct Parts {
  size_t loads = 0;  // 2 where a second op passes a renamed value on.
  size_t computations = 0;
  bool stores = false;  // An op for the address, then one for the data.
};

// Gives dispatch slots to `ops`, which have none. An op without one shares that
// of the next op that has. Returns the micro-ops that the decoders see.
int AssignSlots(const Parts& parts, const Semantics& semantics,
                const Splitting& splitting, std::span<Op> ops);

}  // namespace mca

#endif  // MCA_BUILDER_SLOT_ASSIGNMENT_H_
