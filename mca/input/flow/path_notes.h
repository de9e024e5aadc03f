#ifndef MCA_INPUT_FLOW_PATH_NOTES_H_
#define MCA_INPUT_FLOW_PATH_NOTES_H_

#include <string_view>

#include "mca/input/flow/image.h"
#include "mca/input/flow/paths.h"
#include "mca/input/flow/step.h"
#include "mca/input/program.h"
#include "mca/isa/instruction_set.h"

namespace mca {

// Gives a region that has the path's instructions its name and notes, and marks
// the branch that closes it.
void DescribePath(const Path& path, const Flowchart& chart, const Image& image,
                  const InstructionSet& isa, Region& region);

// Marks the last instruction of a region if that goes back to the first.
// Returns whether the region has any other branch.
bool MarkClosingBranch(const InstructionSet& isa, Region& region);

inline constexpr std::string_view kNotALoop =
    "not a loop: each instruction runs once, whatever the branches do";

}  // namespace mca

#endif  // MCA_INPUT_FLOW_PATH_NOTES_H_
