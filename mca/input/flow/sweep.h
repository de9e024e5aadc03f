#ifndef MCA_INPUT_FLOW_SWEEP_H_
#define MCA_INPUT_FLOW_SWEEP_H_

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// What is known about a function's bytes, beyond what the image says.
struct Landmarks {
  // Data, as the end for each start.
  std::map<Location, Location> data;
  // Instructions start here, whatever the bytes before them seem to be.
  std::set<Location> starts;
};

// A flowchart without tables or parents.
struct Sweep {
  Flowchart chart;
  // Jumps that go into the middle of a step.
  std::vector<std::pair<uint32_t, Location>> strays;
  // The steps that load a constant from within the function.
  std::vector<std::pair<uint32_t, InstructionSet::Literal>> literals;
  bool is_plain =
      true;  // It has none of these, no computed jump, and no invalid bytes.
};

// Decodes a function from its start to its end, and links its direct jumps.
Sweep SweepFunction(const Image& image, const Function& function,
                    const Landmarks& landmarks, Fetcher& fetcher);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_SWEEP_H_
