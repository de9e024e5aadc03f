// What must hold of any run, whatever its input.

#ifndef TESTS_FUZZ_INVARIANTS_H_
#define TESTS_FUZZ_INVARIANTS_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "mca/analyzer.h"
#include "mca/options.h"
#include "mca/report/views.h"

namespace mca {

inline constexpr Views kEveryView = {.what_if = true,
                                     .dependency_graph = true,
                                     .bottleneck_analysis = Shown::kYes,
                                     .timeline = true,
                                     .dispatch_statistics = true,
                                     .scheduler_statistics = true,
                                     .retire_statistics = Shown::kIfOutOfOrder,
                                     .register_file_statistics = true};

struct CheckedRun {
  absl::Status fault;
  absl::Status result;  // The library's.
  std::string text;     // The report.
};

// Analyses `bytes` and renders the result in every format. It is a fault if the
// library prints, a failure has no cause, a verdict is below one of its bounds,
// or the JSON does not parse.
CheckedRun RunChecked(const Analyzer& analyzer, std::string_view bytes);

// The same, and then again with every cycle simulated. It is also a fault if
// the reports differ, or if the events break a rule of the pipeline.
CheckedRun RunWithAndWithoutSkipping(Options options, std::string_view bytes);

}  // namespace mca

#endif  // TESTS_FUZZ_INVARIANTS_H_
