#ifndef MCA_FIT_CALIBRATION_H_
#define MCA_FIT_CALIBRATION_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "mca/cpu/cpu_options.h"
#include "mca/region_timer.h"

namespace mca {

struct CalibrationOptions {
  // The model to start from. It gives only what cannot be timed.
  CpuOptions start;
  size_t fitted_loops = 1200;
  size_t checked_loops = 400;
};

struct Calibration {
  std::string model_file;
  size_t timed_forms = 0;
  size_t timed_loops = 0;
  // Mean relative errors on mixed loops that were not fitted.
  size_t checked_loops = 0;
  double error = 0;
  double start_error = 0;
};

// Learns a model of whatever x86-64 CPU the timers stand for. `quick` times
// most of the experiments. `progress` gets a stage's name and how much of it is
// done.
absl::StatusOr<Calibration> Calibrate(
    const CalibrationOptions& options, RegionTimer& quick, RegionTimer& careful,
    absl::FunctionRef<void(std::string_view, double)> progress);

}  // namespace mca

#endif  // MCA_FIT_CALIBRATION_H_
