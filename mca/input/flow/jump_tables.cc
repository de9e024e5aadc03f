#include "mca/input/flow/jump_tables.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "mca/input/flow/evaluator.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

constexpr uint32_t kMostEntries = UINT16_MAX;

// Whether code that only falls through could not get there.
bool StartsBlock(const Flowchart& chart, uint32_t index) {
  while (index != 0 && chart.steps[index - 1].content == Content::kPadding &&
         chart.steps[index - 1].transfer.flow == Flow::kNext) {
    --index;
  }
  return index == 0 || chart.steps[index - 1].transfer.flow != Flow::kNext ||
         chart.steps[index].parent != Step::kNone;
}

}  // namespace

// Without a count, the table is taken to end at the first entry that is no
// plausible case. One among the code also ends where its first case starts.
Cases ReadJumpTable(const Value& destination, const Image& image,
                    const Function& function, const Flowchart& chart,
                    Location limit) {
  const Value::Entry& entry = *destination.entry;
  const bool is_inline = function.Contains(entry.table);
  Cases cases = {.table_end = entry.table};
  for (uint32_t i = 0; i < (entry.count != 0 ? entry.count : kMostEntries) &&
                       cases.table_end < limit;
       ++i, cases.table_end += entry.bytes) {
    const std::optional<uint64_t> number =
        image.Read(cases.table_end, entry.bytes, entry.is_signed);
    if (!number) break;
    // The lowest bit may choose a mode.
    Location target = image.Wrap(destination.constant + *number * entry.scale);
    if (chart.StepAt(target) == Step::kNone &&
        chart.StepAt(target - 1) != Step::kNone && function.state != 0) {
      --target;
    }
    if (is_inline && target >= entry.table) {
      if (target < cases.table_end + entry.bytes) break;
      limit = std::min(limit, target);
    }
    const uint32_t step = chart.StepAt(target);
    // Bytes of the table itself may have hidden where a case starts.
    const bool is_case =
        function.Contains(target) &&
        (is_inline ||
         (step != Step::kNone &&
          (entry.count != 0 || entry.bytes >= 4 || StartsBlock(chart, step))));
    if (is_case) cases.targets.push_back(target);
    // Cold cases lie in another part of the program.
    if (!is_case && entry.count == 0) break;
  }
  return cases;
}

Cases ReadRowOfJumps(const Value& destination, const Flowchart& chart) {
  Cases cases;
  const uint32_t count =
      destination.count != 0 ? destination.count : kMostEntries;
  for (uint32_t i = 0; i < count; ++i) {
    const Location location =
        destination.constant + static_cast<uint64_t>(i) * destination.stride;
    const uint32_t step = chart.StepAt(location);
    if (step == Step::kNone) break;
    cases.targets.push_back(location);
    // The last case can stand in the row itself.
    if (destination.count == 0 &&
        chart.steps[step].transfer.flow != Flow::kJump)
      break;
  }
  return cases;
}

}  // namespace mca
