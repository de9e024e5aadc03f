#ifndef MCA_FIT_SWEEP_H_
#define MCA_FIT_SWEEP_H_

#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "mca/fit/lab.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/model/timing.h"

namespace mca {

// What the experiments on one form have shown.
struct FormFacts {
  const Form* form = nullptr;
  double cycles = 0;  // For each of many independent copies.
  int uops = 1;       // Dispatch slots.
  int latency = 1;
  std::vector<std::pair<int, int>> advances;  // By input: how late it may come.
  Idiom idiom = Idiom::kNone;
  bool has_false_dependency = false;
};

struct SweptForms {
  int width = 0;  // Of dispatch.
  std::vector<FormFacts> timed;
  std::vector<const Form*> absent;  // The CPU lacks them.
};

// `forms` must outlive the result. It fails if the CPU cannot be timed at all.
absl::StatusOr<SweptForms> SweepForms(std::span<const Form> forms, Lab& lab,
                                      Progress progress);

}  // namespace mca

#endif  // MCA_FIT_SWEEP_H_
