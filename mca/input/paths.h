#ifndef MCA_INPUT_PATHS_H_
#define MCA_INPUT_PATHS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/target/control_flow.h"

namespace mca {

// An instruction, as far as control flow goes.
struct Step {
  static constexpr uint32_t kOutside = UINT32_MAX;

  Flow flow = Flow::kNext;
  uint32_t target = kOutside;  // The index of the step that it branches to.
};

// The steps from `begin` to before `end`.
struct Range {
  bool operator==(const Range&) const = default;
  bool Contains(uint32_t index) const { return index >= begin && index < end; }

  uint32_t begin = 0;
  uint32_t end = 0;
};

// The instructions of one region, in the order in which they run.
struct Path {
  // A branch that stays in the loop either way.
  struct Choice {
    uint32_t branch = 0;
    bool is_taken = false;
  };

  RegionKind kind = RegionKind::kWhole;
  std::vector<Range> ranges;  // Each but the last ends in a taken branch.
  std::vector<Choice> choices;
  // A step that the loop can leave to, and might come back from.
  std::optional<uint32_t> computed_jump;
  bool is_outer = false;
};

// The loops, the blocks or the whole of `function`, by their first step.
std::vector<Path> FindPaths(std::span<const Step> steps, Range function,
                            RegionKind kind);

// Gives a region that has the path's instructions its name and notes, and marks
// the branch that closes it. `position_of` words a step's place, as in "0xc0".
void DescribePath(const Path& path, std::span<const Step> steps,
                  absl::FunctionRef<std::string(uint32_t)> position_of,
                  Region& region);

}  // namespace mca

#endif  // MCA_INPUT_PATHS_H_
