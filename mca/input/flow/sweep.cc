#include "mca/input/flow/sweep.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

// Fetches, unless the landmarks say that the bytes are something else.
Fetched FetchAround(const Landmarks& landmarks, const Image& image,
                    Location location, CodeState state, Fetcher& fetcher) {
  if (landmarks.data.empty() && landmarks.starts.empty())
    return image.Fetch(location, state, fetcher);
  const auto data = landmarks.data.upper_bound(location);
  if (data != landmarks.data.begin() && location < std::prev(data)->second)
    return {Content::kData, std::prev(data)->second - location};
  const auto start = landmarks.starts.upper_bound(location);
  const Location limit =
      std::min(data != landmarks.data.end() ? data->first : UINT64_MAX,
               start != landmarks.starts.end() ? *start : UINT64_MAX);
  const Fetched fetched = image.Fetch(location, state, fetcher);
  return fetched.size <= limit - location
             ? fetched
             : Fetched{Content::kData, limit - location};
}

}  // namespace

Sweep SweepFunction(const Image& image, const Function& function,
                    const Landmarks& landmarks, Fetcher& fetcher) {
  const InstructionSet& isa = fetcher.decoder.isa();
  Sweep sweep = {.chart = {.end = function.end}};
  std::vector<Step>& steps = sweep.chart.steps;
  std::vector<std::pair<uint32_t, Location>> jumps;
  CodeState state = function.state;
  Transfer delayed;
  for (Location location = function.begin; location < function.end;) {
    const Fetched fetched =
        FetchAround(landmarks, image, location, state, fetcher);
    if (fetched.size == 0) break;
    const uint32_t index = steps.size();
    Step& step = steps.emplace_back(
        Step{.location = location, .state = state, .content = fetched.content});
    location += fetched.size;
    const Transfer earlier = std::exchange(delayed, {});
    if (fetched.instruction == nullptr) {
      if (fetched.content != Content::kOmitted) step.transfer = {Flow::kStop};
      sweep.is_plain &= fetched.content != Content::kInvalid;
      continue;
    }
    const MachineInstruction& instruction = *fetched.instruction;
    state = instruction.annotations.state;
    isa.TrackState(instruction, state);
    if (const auto literal = isa.LiteralOf(instruction);
        literal && function.Contains(literal->location)) {
      sweep.literals.emplace_back(index, *literal);
    }
    if (earlier.has_delay_slot) {
      step.transfer = earlier;
      continue;
    }
    const Transfer transfer = isa.TransferOf(instruction);
    (transfer.has_delay_slot ? delayed : step.transfer) = transfer;
    sweep.is_plain &= transfer.flow != Flow::kComputedJump;
    if (transfer.flow != Flow::kJump) continue;
    const Location target =
        image.Wrap(isa.TargetOf(instruction).value_or(function.end));
    if (function.Contains(target))
      jumps.emplace_back(index + (transfer.has_delay_slot ? 1 : 0), target);
  }
  for (const auto& [index, target] : jumps) {
    if (index >= steps.size() || steps[index].transfer.flow != Flow::kJump)
      continue;
    steps[index].target = sweep.chart.StepAround(target);
    if (steps[steps[index].target].location != target)
      sweep.strays.emplace_back(index, target);
  }
  sweep.is_plain &= sweep.strays.empty() && sweep.literals.empty();
  return sweep;
}

}  // namespace mca
