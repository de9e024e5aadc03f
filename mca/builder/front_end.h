#ifndef MCA_BUILDER_FRONT_END_H_
#define MCA_BUILDER_FRONT_END_H_

#include <span>
#include <string_view>

#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"

namespace mca {

// How fast the front end can supply a region, if nothing holds it up.
struct FrontEndPace {
  double cycles = 0;  // For an iteration; 0 if it is no limit.
  std::string_view limit;
  // From the op cache, if the loop started a line; else 0.
  double aligned_cycles = 0;
};

// A loop runs from the loop buffer or the op cache, if it fits. Other code,
// which counts as written out many times in a row, runs from the decoders.
// `decoded_uops` is 0 for the first of a fused pair.
FrontEndPace PaceFrontEnd(std::span<const Instruction> instructions,
                          std::span<const int> decoded_uops,
                          const FrontEndModel& model, int dispatch_width);

}  // namespace mca

#endif  // MCA_BUILDER_FRONT_END_H_
