#include "mca/analysis/verdict.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "mca/analysis/bounds.h"
#include "mca/analysis/edited_model.h"
#include "mca/analysis/ratio.h"
#include "mca/analysis/register_namer.h"
#include "mca/builder/block.h"
#include "mca/model/resource_layout.h"
#include "mca/model/stall.h"
#include "mca/report/explanation.h"
#include "mca/sim/simulator.h"

namespace mca {
namespace {

struct Cause {
  Bottleneck bottleneck;
  std::string_view description;
};

Cause CauseOf(Stall stall, bool out_of_order) {
  switch (stall) {
    case Stall::kRegisters:
      return out_of_order
                 ? Cause{Bottleneck::kWindow, "no physical register is free"}
                 : Cause{Bottleneck::kRegisterDependency,
                         "the next instruction waits for an operand"};
    case Stall::kReorderBuffer:
      return {Bottleneck::kWindow, "the reorder buffer is full"};
    case Stall::kSchedulerFull:
      return {Bottleneck::kWindow, "a scheduler's queue is full"};
    case Stall::kLoadQueue:
      return {Bottleneck::kWindow, "the load queue is full"};
    case Stall::kStoreQueue:
      return {Bottleneck::kWindow, "the store queue is full"};
    case Stall::kBusyUnit:
      return {Bottleneck::kResource, "the next instruction waits for a unit"};
    case Stall::kWaitCounter:
      break;
  }
  return {Bottleneck::kMemoryDependency,
          "the next instruction waits for a counter"};
}

// Blames what stalls dispatch the most, if anything does.
bool BlameStalls(const Block& block, Verdict& verdict) {
  const absl::StatusOr<SteadyState> state =
      FindSteadyState(block, /*counts_stalls=*/true);
  if (!state.ok()) return false;
  const auto* most = std::ranges::max_element(state->stalls);
  if (*most == 0) return false;
  const Cause cause = CauseOf(static_cast<Stall>(most - state->stalls.begin()),
                              block.model->out_of_order);
  verdict.bottleneck = cause.bottleneck;
  verdict.detail =
      absl::StrFormat("%s in %.0f%% of the cycles", cause.description,
                      100 * *most / state->cycles_per_iteration);
  return true;
}

// The cycles that a changed block saves.
double Gain(const Block& block, const Verdict& verdict) {
  const absl::StatusOr<SteadyState> state = FindSteadyState(block);
  return state.ok() && IsClearlyBelow(state->cycles_per_iteration,
                                      verdict.cycles_per_iteration)
             ? verdict.cycles_per_iteration - state->cycles_per_iteration
             : 0;
}

// Whatever slows the back end fills a queue in the end, so a full one is only
// the cause if a larger one helps.
bool IsWindowTooSmall(Block& block, const Verdict& verdict) {
  EditedModel larger(*block.model);
  larger.DoubleWindow();
  const ResourceLayout larger_layout(larger.model().resources);
  const auto* model = std::exchange(block.model, &larger.model());
  const auto* layout = std::exchange(block.layout, &larger_layout);
  block.max_ops_in_flight *= 2;
  const double gain = Gain(block, verdict);
  block.max_ops_in_flight /= 2;
  block.layout = layout;
  block.model = model;
  return gain != 0;
}

bool BlameWastedPicks(Block& block, Verdict& verdict) {
  std::vector<InstrDesc*> wakers;
  for (InstrDesc& op : block.ops) {
    if (std::exchange(op.wakes_early, false)) wakers.push_back(&op);
  }
  if (wakers.empty()) return false;
  const double gain = Gain(block, verdict);
  for (InstrDesc* op : wakers) op->wakes_early = true;
  if (2 * gain < verdict.cycles_per_iteration - verdict.bounds.front().cycles) {
    return false;
  }
  verdict.bottleneck = Bottleneck::kResource;
  verdict.detail = absl::StrFormat(
      "units waste %.2f cycles on ops that are picked before their input is "
      "there",
      gain);
  return true;
}

bool BlameMachine(Block& block, Verdict& verdict) {
  if (!block.model->out_of_order) return BlameStalls(block, verdict);
  return BlameWastedPicks(block, verdict) ||
         (IsWindowTooSmall(block, verdict) && BlameStalls(block, verdict));
}

// Bounds that are close get in each other's way. So one that is nearer to the
// highest than that is to the result counts as a tie.
void BlameBounds(Verdict& verdict) {
  const Bound& highest = verdict.bounds.front();
  const double lost = verdict.cycles_per_iteration - highest.cycles;
  for (Bound& bound : verdict.bounds) {
    bound.binds = bound.cycles >= kExplainedShare * highest.cycles &&
                  !IsClearlyBelow(bound.cycles + lost, highest.cycles);
  }
  verdict.bottleneck = highest.kind;
  verdict.detail = highest.detail;
  if (IsClearlyBelow(highest.cycles, verdict.cycles_per_iteration)) {
    verdict.lost_cycles = lost;
  }
}

}  // namespace

absl::StatusOr<Verdict> ReachVerdict(Block& block, const Names& names) {
  const absl::StatusOr<SteadyState> state = FindSteadyState(block);
  if (!state.ok()) return state.status();
  Verdict verdict = {.cycles_per_iteration = state->cycles_per_iteration,
                     .is_exact = state->is_exact,
                     .bounds = FindBounds(block, names)};
  if (verdict.bounds.empty()) {
    verdict.detail = "no instruction has a micro-op";
    return verdict;
  }
  const double highest = verdict.bounds.front().cycles;
  // A slope runs ahead of the true pace while the window is still filling.
  if (!verdict.is_exact) {
    verdict.cycles_per_iteration =
        std::max(verdict.cycles_per_iteration, highest);
  }
  if (highest >= kExplainedShare * verdict.cycles_per_iteration ||
      !BlameMachine(block, verdict)) {
    BlameBounds(verdict);
  }
  return verdict;
}

}  // namespace mca
