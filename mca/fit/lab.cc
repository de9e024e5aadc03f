#include "mca/fit/lab.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "mca/isa/x86/timing/experiments.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/report/report.h"

namespace mca {
namespace {

// The counter then costs about 1%.
constexpr size_t kLoopSize = 96;
constexpr size_t kChainSize = 24;

int CopiesFor(size_t size, size_t wanted) {
  return static_cast<int>((wanted + size - 1) / size);
}

}  // namespace

// An op cache reads whole lines in whole cycles, so the instructions' size
// decides whether it keeps up.
absl::StatusOr<int> Lab::FindWidth() {
  double least = HUGE_VAL;
  size_t best = 0;
  for (const size_t size : {8, 6, 5, 4, 0}) {
    padded_size_ = size;
    const absl::StatusOr<double> cycles =
        TimeMix(std::array<const Form*, 1>{}, /*is_careful=*/true);
    if (!cycles.ok()) return cycles.status();
    if (*cycles > 0.96 * least) continue;
    least = *cycles;
    best = size;
  }
  padded_size_ = best;
  return std::max(Round(1.02 / least), 1);
}

absl::StatusOr<double> Lab::TimePass(const Code& code, bool is_careful) {
  const int copies = CopiesFor(code.size(), kChainSize);
  const absl::StatusOr<double> cycles =
      TimeLoop(experiments_.Loop(code, copies, padded_size_), is_careful);
  return cycles.ok() ? *cycles / copies : cycles;
}

absl::StatusOr<double> Lab::TimeMix(std::span<const Form* const> forms,
                                    bool is_careful) {
  const int copies = CopiesFor(forms.size(), kLoopSize);
  std::vector<const Form*> all;
  for (int copy = 0; copy < copies; ++copy)
    all.insert(all.end(), forms.begin(), forms.end());
  const absl::StatusOr<double> cycles = TimeLoop(
      experiments_.Loop(experiments_.Independent(all), 1, padded_size_),
      is_careful);
  return cycles.ok() ? *cycles / copies : cycles;
}

absl::StatusOr<double> Lab::TimeLoop(const Loop& loop, bool is_careful) {
  ++timed_loops_;
  absl::StatusOr<Measurement> result =
      (is_careful ? careful_ : quick_).Time(loop, *cpu_.target);
  if (absl::IsAborted(result.status()))
    result = careful_.Time(loop, *cpu_.target);
  if (!result.ok()) return result.status();
  return result->cycles;
}

std::vector<const Form*> Interleave(const Form* first, int first_count,
                                    const Form* second, int second_count) {
  const int total = first_count + second_count;
  std::vector<const Form*> forms(total, second);
  for (int i = 0; i < first_count; ++i) forms[i * total / first_count] = first;
  return forms;
}

}  // namespace mca
