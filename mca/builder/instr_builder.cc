#include "mca/builder/instr_builder.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "mca/builder/block.h"
#include "mca/builder/front_end.h"
#include "mca/builder/memory_dependencies.h"
#include "mca/builder/move_trackers.h"
#include "mca/builder/op.h"
#include "mca/builder/resource_plan.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/processor_model.h"
#include "mca/model/registers.h"
#include "mca/model/resource_layout.h"
#include "mca/model/rules.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

bool UsesAny(const ResourcePlan& plan, std::span<const ResourceId> resources,
             const ResourceLayout& layout) {
  uint64_t members = 0;
  for (const ResourceId id : resources)
    members |= layout[layout.BitOf(id)].members;
  return std::ranges::any_of(plan.demands, [members](const Demand& demand) {
    return (demand.members & members) != 0;
  });
}

int MostOpsInFlight(const Block& block) {
  int longest_group = 1;
  int group = 0;
  int entries = 0;
  for (const InstrDesc& op : block.ops) {
    longest_group = std::max(longest_group, ++group);
    if (op.reorder_entries != 0) group = 0;
    entries += op.reorder_entries;
  }
  const int size = block.model->reorder_buffer_size;
  if (longest_group == 1) return size;
  const int64_t iterations = size / std::max(entries, 1) + 2;
  return static_cast<int>(std::min<int64_t>(
      int64_t{size + 1} * longest_group, iterations * std::ssize(block.ops)));
}

}  // namespace

InstrBuilder::InstrBuilder(const ProcessorModel& model,
                           const RegisterHierarchy& hierarchy)
    : model_(model),
      layout_(model.resources),
      operands_(model, hierarchy),
      splitter_(model, layout_, operands_.catalog()) {}

Block InstrBuilder::Build(std::span<const Instruction> instructions) {
  ++blocks_built_;
  const bool is_by_address =
      model_.rules.memory_ordering == MemoryOrdering::kByAddress;
  std::vector<MemoryDependency> dependencies;
  if (is_by_address) {
    dependencies = FindMemoryDependencies(
        instructions, !model_.assumes_no_alias, operands_.catalog());
  }
  const std::span<const Op> sources =
      splitter_.Split(instructions, dependencies);

  Block block;
  block.model = &model_;
  block.layout = &layout_;
  block.num_instructions = instructions.size();
  block.ops.resize(sources.size());
  // Addresses say nothing about barriers, so these still need the groups.
  const bool needs_groups =
      !is_by_address || std::ranges::any_of(sources, [](const Op& op) {
        return op.is_load_barrier || op.is_store_barrier;
      });
  for (size_t i = 0; i < sources.size(); ++i) {
    Describe(sources[i], block.ops[i], block);
    block.ops[i].is_grouped =
        needs_groups && (sources[i].may_load || sources[i].may_store);
  }
  operands_.Build(sources, block);
  if (block.has_moves && std::ranges::any_of(model_.register_files,
                                             &RegisterFileModel::move_trackers))
    CountBusyTrackers(block);
  block.max_ops_in_flight = MostOpsInFlight(block);
  AddFrontEnd(instructions, block);
  return block;
}

std::vector<ResourceUse> InstrBuilder::DemandsOf(const Timing& timing) {
  std::vector<ResourceUse> uses;
  for (const Demand& demand : PlanOf(timing).plan.demands) {
    uses.push_back(
        {layout_[demand.resource].id, static_cast<uint16_t>(demand.cycles)});
  }
  return uses;
}

// Timings with equal plans share one, so that they share a ready queue.
InstrBuilder::SharedPlan& InstrBuilder::Share(ResourcePlan plan) {
  const auto same = std::ranges::find(plans_, plan, &SharedPlan::plan);
  if (same != plans_.end()) return *same;
  SharedPlan& shared = plans_.emplace_back(SharedPlan{.plan = std::move(plan)});
  if (model_.rules.port_binding == PortBinding::kAtIssue ||
      (!model_.bound_resources.empty() &&
       !UsesAny(shared.plan, model_.bound_resources, layout_)))
    return shared;
  for (auto& [resource, bound] : BindPlan(shared.plan, layout_)) {
    shared.bindings.push_back({.resource = resource});
    shared.bound.push_back(bound == shared.plan ? &shared
                                                : &Share(std::move(bound)));
  }
  return shared;
}

InstrBuilder::SharedPlan& InstrBuilder::PlanOf(const Timing& timing) {
  SharedPlan*& shared = plan_of_timing_[&timing];
  if (shared == nullptr)
    shared = &Share(PlanResources(timing.uses, layout_, model_.rules));
  return *shared;
}

void InstrBuilder::AddPlan(SharedPlan& shared, Block& block) const {
  if (shared.block == blocks_built_) return;
  shared.block = blocks_built_;
  shared.index = block.plans.size();
  block.plans.push_back(&shared.plan);
  for (size_t i = 0; i < shared.bound.size(); ++i) {
    AddPlan(*shared.bound[i], block);
    shared.bindings[i].plan_index = shared.bound[i]->index;
  }
  if (!shared.bound.empty()) return;
  for (const Demand& demand : shared.plan.group_demands()) {
    if (!demand.reserves) block.chosen_groups |= Bit(demand.resource);
  }
}

void InstrBuilder::Describe(const Op& source, InstrDesc& op, Block& block) {
  const Timing& timing = *source.timing;
  SharedPlan& shared = PlanOf(timing);
  AddPlan(shared, block);
  op.plan = &shared.plan;
  op.plan_index = shared.index;
  op.bindings = shared.bindings;
  op.buffers = shared.plan.buffers;
  op.must_issue_immediately = shared.plan.must_issue_immediately;

  op.instruction = source.instruction;
  op.ends_instruction = source.ends_instruction;
  op.latency = source.latency;
  op.is_zero_latency = op.latency == 0 && shared.plan.demands.empty();
  op.is_woken_early = UsesAny(shared.plan, model_.early_wakers, layout_);
  op.wakes_early = op.is_woken_early && op.latency == 1;
  op.uops = source.slots;
  op.dispatch_slots = std::min(op.uops, model_.dispatch_width);
  op.reorder_entries =
      source.shares_slot
          ? 0
          : std::max(std::min(op.uops, model_.reorder_buffer_size), 1);
  op.begins_group = timing.begins_group;
  op.ends_group = timing.ends_group;
  op.retires_out_of_order = timing.retires_out_of_order;

  op.is_zero_idiom = source.is_zero_idiom;
  op.may_load = source.may_load;
  op.may_store = source.may_store;
  op.is_load_barrier = source.is_load_barrier;
  op.is_store_barrier = source.is_store_barrier;
  op.wait_counters = source.wait_counters;
  block.has_counter_waits |= source.wait_counters.waits;
}

// The queue behind the front end evens out its bursts, so its time is spread
// over the micro-ops.
void InstrBuilder::AddFrontEnd(std::span<const Instruction> instructions,
                               Block& block) const {
  block.front_end = PaceFrontEnd(instructions, splitter_.decoded_uops(),
                                 model_.front_end, model_.dispatch_width);
  const int64_t ticks =
      std::llround(block.front_end.cycles * Block::kTicksPerCycle);
  int64_t uops = 0;
  for (const InstrDesc& op : block.ops) uops += op.uops;
  // If it keeps up with dispatch, it never shows.
  if (uops == 0 ||
      ticks * model_.dispatch_width <= uops * Block::kTicksPerCycle)
    return;
  int64_t uops_so_far = 0;
  int64_t ticks_so_far = 0;
  for (InstrDesc& op : block.ops) {
    uops_so_far += op.uops;
    op.fetch_ticks =
        static_cast<int32_t>(ticks * uops_so_far / uops - ticks_so_far);
    ticks_so_far += op.fetch_ticks;
  }
  block.fetch_slack = ticks * model_.front_end.queue_size / uops;
}

}  // namespace mca
