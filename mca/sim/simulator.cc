#include "mca/sim/simulator.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "mca/builder/block.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"
#include "mca/sim/events.h"
#include "mca/sim/hardware_counters.h"
#include "mca/sim/in_order_core.h"
#include "mca/sim/listener_adapter.h"
#include "mca/sim/out_of_order_core.h"
#include "mca/sim/period_finder.h"
#include "mca/sim/pressure_tracker.h"
#include "mca/sim/statistics.h"
#include "mca/sim/timeline_recorder.h"
#include "mca/sim/usage_recorder.h"

namespace mca {
namespace {

// How long a run that is above the limit is searched for a period.
constexpr Sequence kSearchOps = 1 << 24;
// The bounded run of FindSteadyState() has at least this many of both.
constexpr Sequence kSteadyStateOps = 1 << 14;
constexpr Sequence kSteadyStateIterations = 16;

template <typename T>
T* OrNull(std::optional<T>& value) {
  return value ? &*value : nullptr;
}

// The observers of one simulation, and the statistics that they write.
class Instruments {
 public:
  Instruments(const Block& block, Sequence length,
              const SimulationOptions& options, bool records_usage) {
    if (records_usage) usage_.emplace(block, statistics_);
    if (options.timeline_iterations != 0) {
      statistics_.timeline.resize(options.timeline_iterations *
                                  block.num_instructions);
      timeline_.emplace(block, statistics_.timeline);
    }
    if (options.counts_hardware ||
        (options.tracks_pressure && !block.model->out_of_order))
      counters_.emplace(block, statistics_);
    if (options.tracks_pressure && block.model->out_of_order) {
      pressure_.emplace(block, length, statistics_, options.listener);
    }
    if (options.listener != nullptr)
      listener_.emplace(block, *options.listener);
  }

  // Calls `run(core)` with the leanest engine that feeds the observers.
  template <typename Run>
  auto WithCore(const Block& block, Sequence length, Run run) {
    const auto run_with = [&]<typename O>(O observers) {
      if (block.model->out_of_order) {
        OutOfOrderCore<O> core(block, length, observers);
        return run(core);
      }
      InOrderCore<O> core(block, length, observers);
      return run(core);
    };
    if (listener_) {
      return run_with(Observers(OrNull(usage_), OrNull(timeline_),
                                OrNull(counters_), OrNull(pressure_),
                                OrNull(listener_)));
    }
    if (timeline_ || counters_ || pressure_) {
      return run_with(Observers(OrNull(usage_), OrNull(timeline_),
                                OrNull(counters_), OrNull(pressure_)));
    }
    return run_with(Observers(OrNull(usage_)));
  }

  template <typename Core>
  const Totals& TotalsOf(const Core& core) {
    statistics_.totals.cycles = core.now();
    if (counters_ && core.now() != kNever) counters_->Settle(core.now());
    return statistics_.totals;
  }

  // Runs until the state repeats, or until `limit` ops are dispatched.
  template <typename Core>
  std::optional<Period> FindPeriod(Core& core, Sequence block_size,
                                   Sequence limit, PeriodFinder& finder) {
    const auto describe = [&](StateKey& key) {
      core.AddTo(key);
      if (counters_) counters_->AddTo(key);
      if (pressure_) pressure_->AddTo(key, core.oldest(), core.dispatched());
    };
    const auto totals = [&]() -> const Totals& { return TotalsOf(core); };
    Sequence boundary = core.dispatched() - core.dispatched() % block_size;
    while (core.dispatched() < limit) {
      while (boundary <= core.dispatched()) boundary += block_size;
      core.RunUntil(boundary);
      if (core.now() == kNever || core.untouched() <= 0) break;
      Fingerprint fingerprint;
      core.AddTo(fingerprint);
      std::optional<Period> period = finder.Visit(
          fingerprint.value(), core.now(), core.dispatched(), describe, totals);
      if (period) return period;
    }
    return std::nullopt;
  }

  // Takes as many periods out of the run as leave its timeline and its end as
  // they are, and returns their number.
  template <typename Core>
  int64_t RemovePeriods(Core& core, const Period& period) {
    while (timeline_ && core.oldest() < timeline_->end() &&
           !core.is_finished()) {
      core.RunUntil(core.dispatched() + 1);
    }
    const int64_t periods =
        std::max<Sequence>(core.untouched() - 1, 0) / period.ops;
    core.Shorten(periods * period.ops);
    if (pressure_) pressure_->Shorten(periods * period.ops);
    return periods;
  }

  Statistics& statistics() { return statistics_; }

 private:
  Statistics statistics_;
  std::optional<UsageRecorder> usage_;
  std::optional<TimelineRecorder> timeline_;
  std::optional<HardwareCounters> counters_;
  std::optional<PressureTracker> pressure_;
  std::optional<ListenerAdapter> listener_;
};

template <typename Core>
absl::Status CheckProgress(const Core& core, const Block& block) {
  if (core.now() != kNever) return absl::OkStatus();
  const size_t stuck = core.oldest() % block.ops.size();
  return absl::FailedPreconditionError(absl::StrFormat(
      "instruction %d of the region can never issue: the CPU's table asks for "
      "units that are never free together",
      block.ops[stuck].instruction + 1));
}

// Without a scheduler, pressure is the stalls of the next instruction.
PressureTotals PressureInOrder(const HardwareTotals& hardware) {
  const uint64_t registers =
      hardware.stalls[static_cast<size_t>(Stall::kRegisters)];
  const uint64_t units = hardware.stalls[static_cast<size_t>(Stall::kBusyUnit)];
  return {.any = registers + units,
          .resources = units,
          .data = registers,
          .registers = registers,
          .stalled_cycles = registers + units};
}

absl::Status TooMuchWork(Sequence length) {
  return absl::ResourceExhaustedError(absl::StrFormat(
      "%d instructions would have to be simulated one by one, and the limit is "
      "%d: use fewer iterations",
      length, kMaxSimulatedInstructions));
}

}  // namespace

absl::StatusOr<Statistics> Simulate(const Block& block,
                                    const SimulationOptions& options) {
  const auto size = static_cast<Sequence>(block.ops.size());
  const auto length = static_cast<Sequence>(options.iterations) * size;
  if (options.timeline_iterations * size > kMaxTimelineEntries) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the timeline would have %d rows, and the limit is %d: lower "
        "-timeline-max-iterations",
        options.timeline_iterations * size, kMaxTimelineEntries));
  }
  const bool is_too_long = std::cmp_greater(length, kMaxSimulatedInstructions);
  Instruments instruments(block, length, options, /*records_usage=*/true);
  absl::Status status = instruments.WithCore(block, length, [&](auto& core) {
    std::optional<Period> period;
    if (options.skips_periods && options.listener == nullptr) {
      PeriodFinder finder;
      period = instruments.FindPeriod(
          core, size, is_too_long ? kSearchOps : length, finder);
    }
    if (!period && is_too_long && core.now() != kNever)
      return TooMuchWork(length);
    const int64_t periods =
        period ? instruments.RemovePeriods(core, *period) : 0;
    core.RunUntil(kNever);
    instruments.TotalsOf(core);
    if (period) instruments.statistics().totals.Add(period->gain, periods);
    return CheckProgress(core, block);
  });
  if (!status.ok()) return status;
  Totals& totals = instruments.statistics().totals;
  if (options.tracks_pressure && !block.model->out_of_order &&
      totals.hardware) {
    totals.pressure = PressureInOrder(*totals.hardware);
  }
  return std::move(instruments.statistics());
}

absl::StatusOr<SteadyState> FindSteadyState(const Block& block,
                                            bool counts_stalls) {
  const auto size = static_cast<Sequence>(block.ops.size());
  const Sequence limit =
      std::max(kSteadyStateOps, kSteadyStateIterations * size);
  Instruments instruments(block, kNever, {.counts_hardware = counts_stalls},
                          /*records_usage=*/false);
  SteadyState steady_state;
  std::optional<Period> period;
  absl::Status status = instruments.WithCore(block, kNever, [&](auto& core) {
    PeriodFinder finder;
    period = instruments.FindPeriod(core, size, limit / 2, finder);
    if (!period) {
      const Period half = {core.dispatched(), instruments.TotalsOf(core)};
      period = instruments.FindPeriod(core, size, limit, finder);
      if (!period) {
        period = {core.dispatched() - half.ops, instruments.TotalsOf(core)};
        period->gain.Add(half.gain, -1);
        return CheckProgress(core, block);
      }
    }
    steady_state.is_exact = true;
    return absl::OkStatus();
  });
  if (!status.ok() || !period) return status;
  const double iterations =
      static_cast<double>(period->ops) / static_cast<double>(size);
  steady_state.cycles_per_iteration =
      static_cast<double>(period->gain.cycles) / iterations;
  if (const auto& hardware = period->gain.hardware) {
    for (int stall = 0; stall < kNumStalls; ++stall) {
      steady_state.stalls[stall] =
          static_cast<double>(hardware->stalls[stall]) / iterations;
    }
  }
  return steady_state;
}

}  // namespace mca
