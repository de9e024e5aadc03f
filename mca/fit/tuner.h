#ifndef MCA_FIT_TUNER_H_
#define MCA_FIT_TUNER_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/fit/draft.h"
#include "mca/fit/lab.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

struct TimedLoop {
  std::string topic;  // Empty for a mixed one.
  std::vector<MachineInstruction> code;
  double cycles = 0;
};

// The mean relative error of a model, with no loop counting for more than
// `most`.
double MeanError(const Cpu& cpu, std::span<const TimedLoop> loops, double most);
absl::StatusOr<double> MeanError(std::string_view model_file,
                                 std::span<const TimedLoop> loops, double most);

// Sets each knob in turn to what explains its loops best, until none moves.
absl::Status Tune(Draft& draft, std::span<const TimedLoop> loops,
                  Progress progress);

}  // namespace mca

#endif  // MCA_FIT_TUNER_H_
