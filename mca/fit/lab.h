#ifndef MCA_FIT_LAB_H_
#define MCA_FIT_LAB_H_

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/x86/timing/experiments.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/region_timer.h"

namespace mca {

// Asks a CPU, real or not, how long generated loops take.
class Lab {
 public:
  using Loop = std::vector<MachineInstruction>;

  // The arguments must outlive it. `quick` may be less sure than `careful`.
  Lab(const Cpu& cpu, RegionTimer& quick, RegionTimer& careful)
      : cpu_(cpu),
        toolkit_(*cpu.isa),
        experiments_(toolkit_),
        quick_(quick),
        careful_(careful) {}

  X86Toolkit& toolkit() { return toolkit_; }
  const X86Experiments& experiments() const { return experiments_; }
  size_t timed_loops() const { return timed_loops_; }

  // Of dispatch. It must come first: it also finds how to keep the front end
  // out of the other experiments.
  absl::StatusOr<int> FindWidth();
  // The cycles of one pass through `code`, in a loop of several.
  absl::StatusOr<double> TimePass(const Code& code, bool is_careful = false);
  // The same for independent copies of the forms; null stands for the filler.
  absl::StatusOr<double> TimeMix(std::span<const Form* const> forms,
                                 bool is_careful = false);
  absl::StatusOr<double> TimeLoop(const Loop& loop, bool is_careful);

 private:
  const Cpu& cpu_;
  X86Toolkit toolkit_;
  X86Experiments experiments_;
  RegionTimer& quick_;
  RegionTimer& careful_;
  size_t padded_size_ = 0;
  size_t timed_loops_ = 0;
};

// `first_count` of one and `second_count` of the other, spread evenly.
std::vector<const Form*> Interleave(const Form* first, int first_count,
                                    const Form* second, int second_count);

inline int Round(double value) { return static_cast<int>(std::lround(value)); }

// So much of a stage is done, from 0 to 1.
using Progress = absl::FunctionRef<void(double)>;

}  // namespace mca

#endif  // MCA_FIT_LAB_H_
