#include "mca/analysis/static_views.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "mca/analysis/simulated_views.h"
#include "mca/builder/block.h"
#include "mca/builder/resource_plan.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/processor_model.h"
#include "mca/model/resource_layout.h"
#include "mca/model/timing.h"
#include "mca/report/report.h"

namespace mca {
namespace {

double ReciprocalThroughput(const Timing& timing, const ProcessorModel& model) {
  double per_cycle = 0;
  for (const ResourceUse& use : timing.uses) {
    if (use.cycles == 0 || use.cycles == use.acquired_at) continue;
    const double rate =
        static_cast<double>(model.resources[use.resource].units) /
        (use.cycles - use.acquired_at);
    if (per_cycle == 0 || rate < per_cycle) per_cycle = rate;
  }
  return per_cycle != 0 ? 1 / per_cycle
                        : static_cast<double>(timing.uops) / model.table_width;
}

// An operand that is needed early lengthens the path from any producer.
int ForwardingDelay(const Timing& timing) {
  int delay = 0;
  for (const ReadAdvance& advance : timing.advances) {
    if (advance.write_class == 0) delay = std::max(delay, -advance.cycles);
  }
  return delay;
}

// Into how many parts a cycle must be cut for all shares to be whole.
uint64_t CommonDenominator(const ProcessorModel& model) {
  uint64_t parts = 1;
  for (const Resource& resource : model.resources) {
    parts = std::lcm(parts, std::max(resource.units, 1));
    for (const ResourceId member : resource.members) {
      parts = std::lcm(parts, resource.units * model.resources[member].units);
    }
  }
  return parts;
}

}  // namespace

InstructionInfo InfoOf(const Instruction& instruction,
                       const ProcessorModel& model) {
  const Timing& timing = *instruction.timing;
  int latency = timing.Latency();
  if (model.rules.tables_show_assumed_latency) {
    latency = instruction.latency_override.value_or(
        instruction.is_call ? model.call_latency : timing.AssumedLatency());
  }
  return {.uops = timing.uops,
          .latency = static_cast<uint32_t>(latency + ForwardingDelay(timing)),
          .reciprocal_throughput = ReciprocalThroughput(timing, model),
          .may_load = instruction.may_load,
          .may_store = instruction.may_store,
          .has_side_effects = instruction.has_side_effects,
          .is_load_barrier = instruction.is_load_barrier,
          .is_store_barrier = instruction.is_store_barrier};
}

int BypassCycles(const Timing& timing) {
  ResultLatency slowest;
  for (const ResultLatency& result : timing.results) {
    if (result.cycles > slowest.cycles) slowest = result;
  }
  const auto advance = std::ranges::find(timing.advances, slowest.write_class,
                                         &ReadAdvance::write_class);
  return advance != timing.advances.end() ? advance->cycles : 0;
}

ResourcePressure EvenPressure(const Block& block) {
  const ResourceLayout& layout = *block.layout;
  const size_t units = layout.num_units();
  const uint64_t parts = CommonDenominator(*block.model);
  std::vector<uint64_t> shares(block.num_instructions * units);
  for (const InstrDesc& op : block.ops) {
    const auto spread = [&](int resource, uint64_t share) {
      for (const int unit : Bits(layout[resource].units)) {
        shares[op.instruction * units + unit] +=
            share / layout[resource].resource->units;
      }
    };
    for (const Demand& demand : op.plan->demands) {
      const Resource& resource = *layout[demand.resource].resource;
      if (!resource.is_group()) spread(demand.resource, demand.cycles * parts);
      for (const ResourceId member : resource.members) {
        spread(layout.BitOf(member), demand.cycles * parts / resource.units);
      }
    }
  }
  return AveragePressure(shares, block, parts);
}

}  // namespace mca
