#include "mca/host/stopwatch.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "mca/host/clock.h"
#include "mca/host/footprint.h"
#include "mca/host/quantile.h"
#include "mca/host/rounds.h"
#include "mca/host/sandbox.h"
#include "mca/host/setup.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/registry.h"
#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"
#include "mca/isa/x86/timing/loop_writer.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"
#include "mca/region_timer.h"
#include "mca/report/report.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr uint64_t kMostTrips = 2048;
constexpr uint64_t kWantedInstructions = 20'000;  // In a run.
// Even the short run must fill the largest window.
constexpr uint64_t kLeastInstructions = 1200;
constexpr uint64_t kLeastTrips = 16;
constexpr int kSetupsTried = 8;
constexpr int kMostBusyProcesses = 60;
constexpr double kAgreement = 0.015;
constexpr double kMostSpread = 0.04;
constexpr uint16_t kX87Exceptions = 0x5f;  // All but an inexact result.

absl::Status Failure(const char* reason) {
  return absl::FailedPreconditionError(reason);
}

absl::Status LeavesCache() {
  return Failure("its data does not stay in the first-level cache");
}

absl::Status StatusOf(Ending ending) {
  switch (ending) {
    case Ending::kFinished:
      return absl::OkStatus();
    case Ending::kOutOfPages:
      return LeavesCache();
    case Ending::kUnknownInstruction:
      return absl::UnimplementedError("this CPU lacks one of its instructions");
    case Ending::kArithmeticFault:
      return Failure("a division faults on the made-up values");
    case Ending::kTrap:
      return Failure("it leaves its path");
    case Ending::kSystemCall:
      return Failure("it calls the system");
    case Ending::kTimeout:
      return absl::DeadlineExceededError("it does not end in time");
    case Ending::kRefused:
      return absl::UnavailableError(
          "the system does not allow a confined process");
    default:
      return Failure("it faults on the made-up values");
  }
}

uint64_t LeastTrips(const LiftedLoop& loop) {
  return std::clamp(kLeastInstructions / loop.steps.size(), kLeastTrips,
                    uint64_t{200});
}

// What the branch predictor has kept about another loop can slow one down.
uint64_t FreshAddress() {
  constexpr uint64_t kRoom = 16 << 20;
  return kCodeStart + Mix(Clock::Now(), 0) %
                          ((kControlsStart - kCodeStart - kRoom) / kPageBytes) *
                          kPageBytes;
}

struct Plan {
  uint64_t flaws() const {
    return footprint.split_accesses + footprint.aliases;
  }

  LiftedLoop loop;  // With its branches steered.
  uint64_t seed = 0;
  Footprint footprint;
};

class Stopwatch : public RegionTimer {
 public:
  Stopwatch(Effort effort, std::shared_ptr<const Target> target);

  absl::StatusOr<Measurement> Time(std::span<const MachineInstruction> region,
                                   const Target& target) override;

 private:
  absl::StatusOr<Measurement> Time(const LiftedLoop& loop);
  absl::StatusOr<Plan> ChoosePlan(const LiftedLoop& loop, uint64_t trips);
  absl::StatusOr<Plan> TryPlan(const LiftedLoop& loop, uint64_t trips);
  absl::StatusOr<Footprint> Trace(const LiftedLoop& loop, const Setup& setup,
                                  uint64_t trips);
  // Nothing if the machine was too busy.
  absl::StatusOr<std::optional<double>> TimeOnce(const Plan& plan);

  Effort effort_;
  std::shared_ptr<const Target> target_;
  std::unique_ptr<const InstructionSet> isa_;
  X86Toolkit toolkit_;
  Clock clock_;
  uint64_t seed_ = 0;
};

Stopwatch::Stopwatch(Effort effort, std::shared_ptr<const Target> target)
    : effort_(effort),
      target_(std::move(target)),
      isa_(MakeInstructionSet(*target_)),
      toolkit_(*isa_) {}

absl::StatusOr<Measurement> Stopwatch::Time(
    std::span<const MachineInstruction> region, const Target& target) {
  if (!X86Toolkit::Suits(target)) return Failure("it is not code for x86-64");
  absl::StatusOr<Measurement> result;
  for (const bool may_count_itself : {true, false}) {
    const absl::StatusOr<LiftedLoop> loop =
        Lift(region, may_count_itself, toolkit_);
    if (!loop.ok()) return may_count_itself ? loop.status() : result.status();
    result = Time(*loop);
    if (!absl::IsFailedPrecondition(result.status()) ||
        loop->counter.kind != LiftedLoop::Counter::Kind::kOwn)
      break;
  }
  return result;
}

absl::StatusOr<Measurement> Stopwatch::Time(const LiftedLoop& loop) {
  const uint64_t trips = std::clamp(kWantedInstructions / loop.steps.size(),
                                    4 * kLeastTrips, kMostTrips);
  std::vector<double> readings;
  absl::StatusOr<Plan> plan = ChoosePlan(loop, trips);
  if (!plan.ok()) return plan.status();
  for (int busy = 0; std::ssize(readings) < effort_.most_processes;) {
    const absl::StatusOr<std::optional<double>> reading = TimeOnce(*plan);
    if (!reading.ok()) return reading.status();
    if (*reading) {
      readings.insert(std::ranges::upper_bound(readings, **reading), **reading);
    } else if (++busy == kMostBusyProcesses) {
      return absl::AbortedError(
          "the machine is too busy, or the loop's pace varies");
    }
    const ptrdiff_t agreeing =
        std::ranges::count_if(readings, [&](double cycles) {
          return cycles <= readings.front() * (1 + kAgreement);
        });
    if (std::ssize(readings) >= effort_.least_processes &&
        agreeing >= effort_.agreeing) {
      return Measurement{
          .cycles = readings[agreeing / 2],
          .spread = readings[readings.size() * 3 / 4] / readings.front() - 1,
          .has_added_counter =
              !loop.is_repeated &&
              loop.counter.kind != LiftedLoop::Counter::Kind::kOwn,
          .has_split_accesses = plan->footprint.split_accesses != 0};
    }
    if (loop.events.size() == 1) continue;  // The setup hardly matters.
    if (absl::StatusOr<Plan> next = ChoosePlan(loop, trips); next.ok())
      plan = std::move(next);
  }
  return absl::AbortedError(
      absl::StrFormat("its pace differs between runs, from %.2f to %.2f cycles",
                      readings.front(), readings.back()));
}

// The first without split accesses and aliases, or else the one with the
// fewest.
absl::StatusOr<Plan> Stopwatch::ChoosePlan(const LiftedLoop& loop,
                                           uint64_t trips) {
  absl::StatusOr<Plan> best = TryPlan(loop, trips);
  for (int i = 1; i < kSetupsTried; ++i) {
    if (best.ok() ? best->flaws() == 0
                  : !absl::IsFailedPrecondition(best.status()))
      break;
    absl::StatusOr<Plan> next =
        TryPlan(loop, best.ok() ? best->footprint.trips : trips);
    if (next.ok() && (!best.ok() || next->flaws() * best->footprint.trips <
                                        best->flaws() * next->footprint.trips))
      best = std::move(next);
  }
  return best;
}

absl::StatusOr<Plan> Stopwatch::TryPlan(const LiftedLoop& loop,
                                        uint64_t trips) {
  Plan plan = {.loop = loop, .seed = ++seed_};
  while (plan.footprint.trips != trips) {
    // A counter that is also an index starts elsewhere for fewer trips.
    if (plan.footprint.trips != 0) trips = plan.footprint.trips * 15 / 16;
    absl::StatusOr<Footprint> footprint =
        Trace(loop, Setup(loop, plan.seed), trips);
    if (!footprint.ok()) return footprint.status();
    if (footprint->trips < LeastTrips(loop)) return LeavesCache();
    plan.footprint = *std::move(footprint);
  }
  for (size_t i = 0; i + 1 < loop.events.size(); ++i) {
    if (loop.events[i].bytes == 0 &&
        !Steer(plan.loop.steps[loop.events[i].step],
               plan.footprint.steady_conditions[i]))
      return Failure("a branch cannot be kept on the assumed path");
  }
  return plan;
}

absl::StatusOr<Footprint> Stopwatch::Trace(const LiftedLoop& loop,
                                           const Setup& setup, uint64_t trips) {
  // No address and no flags are all ones.
  constexpr uint64_t kUnwritten = UINT64_MAX;
  const size_t events = trips * loop.events.size();
  const SharedMemory memory((events + 2) * sizeof(uint64_t));
  const std::span<uint64_t> words = memory.as<uint64_t>();
  if (words.empty()) return StatusOf(Ending::kRefused);
  std::ranges::fill(words, kUnwritten);
  uint64_t& x87_status = words.front() = 0;
  const std::span<uint64_t> log = words.subspan(1);
  const uint64_t address = FreshAddress();
  const Ending ending =
      RunConfined(WriteLoop(loop, address, /*is_traced=*/true, toolkit_),
                  address, setup, [&](const Guest& guest) {
                    Guest::controls().log = log.data();
                    guest.Run(trips);
                    x87_status = Guest::controls().x87_status;
                  });
  const size_t logged = std::ranges::find(log, kUnwritten) - log.begin();
  if (logged > events || (ending == Ending::kFinished && logged != events))
    return Failure("its iterations cannot be counted");
  if ((x87_status & kX87Exceptions) != 0)
    return Failure("the x87 unit meets exceptions on the made-up values");
  Footprint footprint = FootprintOf(loop.events, log.first(logged));
  // Up to a late fault, the loop is as good as any.
  if (ending != Ending::kFinished &&
      (footprint.trips < LeastTrips(loop) || footprint.trips == trips))
    return StatusOf(ending);
  if (footprint.leaves_arena && footprint.trips < LeastTrips(loop))
    return StatusOf(Ending::kFault);
  return footprint;
}

absl::StatusOr<std::optional<double>> Stopwatch::TimeOnce(const Plan& plan) {
  const SharedMemory memory(sizeof(Rounds));
  if (memory.as<Rounds>().empty()) return StatusOf(Ending::kRefused);
  Rounds& rounds = memory.as<Rounds>().front();
  const uint64_t address = FreshAddress();
  absl::Status status = StatusOf(RunConfined(
      WriteLoop(plan.loop, address, /*is_traced=*/false, toolkit_), address,
      Setup(plan.loop, plan.seed), [&](const Guest& guest) {
        RunRounds(guest, clock_, plan.footprint, LeastTrips(plan.loop),
                  effort_.rounds, rounds);
      }));
  if (!status.ok()) return status;
  if (rounds.count < effort_.rounds) return std::nullopt;
  clock_.Learn(
      Quantile(std::span(rounds.canaries).first(effort_.rounds), 0.75));
  const std::span cycles = std::span(rounds.cycles).first(effort_.rounds);
  const double median = Quantile(cycles, 0.5);
  if (!(Quantile(cycles, 0.75) - Quantile(cycles, 0.25) < kMostSpread * median))
    return std::nullopt;
  return median / plan.loop.copies;
}

}  // namespace

absl::StatusOr<std::unique_ptr<RegionTimer>> MakeStopwatch(Effort effort) {
  absl::StatusOr<std::shared_ptr<const Target>> target =
      Target::Create("x86_64");
  if (!target.ok()) return target.status();
  return std::make_unique<Stopwatch>(effort, *std::move(target));
}

}  // namespace mca
