#ifndef MCA_INPUT_FLOW_STEP_H_
#define MCA_INPUT_FLOW_STEP_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "mca/input/flow/image.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// An instruction, as far as control flow goes, or a run of data among them. The
// instructions themselves are fetched again when they are needed: few are.
struct Step {
  static constexpr uint32_t kNone = UINT32_MAX;

  bool is_instruction() const { return content <= Content::kPadding; }

  Location location = 0;
  CodeState state = 0;
  // The step that it jumps to or, for a computed jump, its table.
  uint32_t target = kNone;
  // The step before it on one way from the function's start.
  uint32_t parent = kNone;
  // With a delay slot, the slot has the transfer of the step before it.
  Transfer transfer;
  Content content = Content::kCode;
};

// The step whose instruction causes the transfer of the one at `index`.
inline uint32_t CauseOf(std::span<const Step> steps, uint32_t index) {
  return index - (steps[index].transfer.has_delay_slot ? 1 : 0);
}

// The steps from `begin` to before `end`.
struct Range {
  bool operator==(const Range&) const = default;
  bool Contains(uint32_t index) const { return index >= begin && index < end; }

  uint32_t begin = 0;
  uint32_t end = 0;
};

// The control flow of one function.
struct Flowchart {
  // Where a computed jump can go.
  struct Table {
    std::vector<uint32_t> cases;  // Sorted.
    bool is_guessed = false;
  };

  // The step that starts at `location`, or kNone.
  uint32_t StepAt(Location location) const {
    const uint32_t index = StepAround(location);
    return index != Step::kNone && steps[index].location == location
               ? index
               : Step::kNone;
  }
  // The last that starts there or before.
  uint32_t StepAround(Location location) const {
    if (location >= end) return Step::kNone;
    return std::ranges::upper_bound(steps, location, {}, &Step::location) -
           steps.begin() - 1;
  }

  std::vector<Step> steps;  // By location.
  std::vector<Table> tables;
  Location end = 0;
  bool runs_into_invalid_bytes = false;
};

}  // namespace mca

#endif  // MCA_INPUT_FLOW_STEP_H_
