#ifndef MCA_INPUT_FLOW_PATHS_H_
#define MCA_INPUT_FLOW_PATHS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "mca/input/flow/step.h"
#include "mca/input/input_options.h"

namespace mca {

// The instructions of one region, in the order in which they run.
struct Path {
  // A branch or a computed jump that stays in the loop more ways than one.
  struct Choice {
    uint32_t step = 0;
    bool is_taken = false;
    uint32_t chosen_case = Step::kNone;  // If it is of a table.
  };

  RegionKind kind = RegionKind::kWhole;
  std::vector<Range> ranges;  // Each but the last ends in a taken branch.
  std::vector<Choice> choices;
  // A computed jump in its loop whose cases are a guess.
  std::optional<uint32_t> guessed_jump;
  bool is_outer = false;
};

// Outer loops are listed up to this many levels above their innermost. Each
// repeats the code of those within, so all of them could take quadratic time.
inline constexpr int kMostLoopLevels = 32;

struct Loops {
  std::vector<Path> paths;  // By their first step.
  // The steps that are calls within them, on their paths or not.
  std::vector<uint32_t> calls;
  bool has_unlisted_levels = false;
};

Loops FindLoops(const Flowchart& chart, bool finds_outer);

// The basic blocks, other than of data or padding.
std::vector<Path> FindBlocks(const Flowchart& chart);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_PATHS_H_
