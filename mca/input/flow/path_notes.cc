#include "mca/input/flow/path_notes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "mca/input/flow/byte_markers.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/paths.h"
#include "mca/input/flow/step.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

constexpr size_t kMostChoicesShown = 8;

std::string NoteOnChoices(std::span<const Path::Choice> choices,
                          absl::FunctionRef<std::string(uint32_t)> position_of,
                          const Flowchart& chart) {
  std::string note = "path assumed:";
  const size_t shown = std::min(choices.size(), kMostChoicesShown);
  for (const Path::Choice& choice : choices.first(shown)) {
    const bool is_table = choice.chosen_case != Step::kNone;
    const bool is_first = note.ends_with(':');
    absl::StrAppend(&note, is_first ? " " : ", ",
                    is_table   ? "the jump at "
                    : is_first ? "the branch at "
                               : "at ",
                    position_of(CauseOf(chart.steps, choice.step)));
    if (is_table) {
      absl::StrAppend(&note, " goes to ", position_of(choice.chosen_case));
    } else {
      note += choice.is_taken ? " is taken" : " is not taken";
    }
  }
  if (shown < choices.size()) {
    absl::StrAppend(&note, ", and ", choices.size() - shown,
                    " more are chosen by the same rule");
  }
  return note;
}

}  // namespace

void DescribePath(const Path& path, const Flowchart& chart, const Image& image,
                  const InstructionSet& isa, Region& region) {
  const auto position_of = [&](uint32_t step) {
    return image.PositionOf(chart.steps[step].location);
  };
  const uint32_t first = path.ranges.front().begin;
  if (path.kind == RegionKind::kLoops) {
    region.instructions.back().placement.closes_loop = true;
    region.name =
        (path.is_outer ? "outer loop at " : "loop at ") + position_of(first);
  } else if (MarkClosingBranch(isa, region) &&
             path.kind == RegionKind::kWhole) {
    region.notes.emplace_back(kNotALoop);
  }
  if (path.kind == RegionKind::kBlocks)
    region.name = "block at " + position_of(first);
  if (path.kind == RegionKind::kMarkers) {
    region.is_marked = true;
    region.name = "marked at " + position_of(first);
    if (path.ranges[0].end == chart.steps.size())
      region.notes.emplace_back(kNoEndMarker);
  }
  if (path.is_outer) {
    region.notes.emplace_back(
        "inner loops: each is passed through once at most");
  }
  if (path.guessed_jump) {
    region.notes.push_back(
        "computed jump: no table could be read for the one at " +
        position_of(CauseOf(chart.steps, *path.guessed_jump)) +
        ", so it is taken to go to code that nothing else reaches");
  }
  if (!path.choices.empty())
    region.notes.push_back(NoteOnChoices(path.choices, position_of, chart));
}

bool MarkClosingBranch(const InstructionSet& isa, Region& region) {
  bool has_others = false;
  std::vector<MachineInstruction>& code = region.instructions;
  for (size_t i = 0; i < code.size(); ++i) {
    const Transfer transfer = isa.TransferOf(code[i]);
    if (transfer.is_straight()) continue;
    const bool closes = transfer.flow == Flow::kJump &&
                        i + (transfer.has_delay_slot ? 2 : 1) >= code.size() &&
                        isa.TargetOf(code[i]) == code.front().location;
    code.back().placement.closes_loop |= closes;
    has_others |= !closes;
  }
  return has_others;
}

}  // namespace mca
