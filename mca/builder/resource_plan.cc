// How uses become demands follows LLVM's MCA (its InstrBuilder and
// ResourceManager), rule for rule, since reports must equal llvm-mca's.

#include "mca/builder/resource_plan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "mca/model/bits.h"
#include "mca/model/processor_model.h"
#include "mca/model/resource_layout.h"
#include "mca/model/rules.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

// By resource bit: the cycles that are only there because a resource that names
// this one as its super resource is used.
using InheritedCycles = std::array<uint32_t, kMaxResources>;

// An op that uses a resource also queues in the groups around it.
uint64_t BufferedGroupsAround(int bit, const ResourceLayout& layout) {
  uint64_t buffers = 0;
  for (const int group : Bits(layout[bit].groups)) {
    if (layout[group].resource->buffer_size >= 0) buffers |= Bit(group);
  }
  return buffers;
}

void PlanBuffers(std::span<const ResourceUse> uses,
                 const ResourceLayout& layout, ResourcePlan& plan) {
  bool all_in_order = true;
  bool any_hazard = false;
  for (const ResourceUse& use : uses) {
    if (use.cycles == 0) continue;
    const int bit = layout.BitOf(use.resource);
    const Resource& resource = *layout[bit].resource;
    if (resource.buffer_size >= 0) plan.buffers |= Bit(bit);
    if (resource.super) {
      plan.buffers |=
          BufferedGroupsAround(layout.BitOf(*resource.super), layout);
    }
    all_in_order &= resource.buffer_size == 0 || resource.buffer_size == 1;
    any_hazard |= resource.buffer_size == 0;
  }
  plan.must_issue_immediately = all_in_order && any_hazard;
}

// Charges `narrow` to each of the `wider` demands that encloses it.
void Enclose(const Demand& narrow, uint32_t inherited, std::span<Demand> wider,
             const ResourceLayout& layout, ResourcePlan& plan) {
  for (Demand& wide : wider) {
    if ((narrow.members & wide.members) != narrow.members) continue;
    const int64_t left = int64_t{wide.cycles} - narrow.cycles + inherited;
    wide.cycles = std::max<int64_t>(left, 0);
    if (layout.IsGroup(wide.resource)) ++wide.members_needed;
    plan.buffers |= BufferedGroupsAround(narrow.resource, layout);
  }
}

}  // namespace

ResourcePlan PlanResources(std::span<const ResourceUse> uses,
                           const ResourceLayout& layout, const Rules& rules) {
  ResourcePlan plan;
  PlanBuffers(uses, layout, plan);

  std::vector<Demand> demands;
  InheritedCycles inherited = {};
  for (const ResourceUse& use : uses) {
    if (use.cycles == 0) continue;
    const uint8_t bit = layout.BitOf(use.resource);
    demands.push_back({.members = layout[bit].members,
                       .cycles = use.cycles,
                       .resource = bit});
    if (const auto super = layout[bit].resource->super) {
      inherited[layout.BitOf(*super)] += use.cycles;
    }
  }
  std::ranges::sort(demands, {}, [](const Demand& demand) {
    return std::tuple(std::popcount(demand.members), demand.resource);
  });

  uint64_t grouped = 0;
  for (size_t i = 0; i < demands.size(); ++i) {
    Demand& demand = demands[i];
    const bool is_group = layout.IsGroup(demand.resource);
    if (is_group) plan.groups |= Bit(demand.resource);
    if (demand.cycles == 0) continue;
    if (is_group) {
      plan.groups_overlap |= (grouped & demand.members) != 0;
      grouped |= demand.members;
      demand.reserves = demand.members_needed > std::popcount(demand.members);
    } else {
      plan.plain_resources |= demand.members;
      ++plan.first_group;
    }
    Enclose(demand, inherited[demand.resource],
            std::span(demands).subspan(i + 1), layout, plan);
    plan.demands.push_back(demand);
  }

  if (plan.groups_overlap && rules.repairs_impossible_plans) {
    for (const int i : Bits(UnservedDemands(
             plan, layout, layout.plain_resources(), ~uint64_t{0}))) {
      plan.demands[i].reserves = true;
    }
  }
  return plan;
}

std::vector<std::pair<uint8_t, ResourcePlan>> BindPlan(
    const ResourcePlan& plan, const ResourceLayout& layout) {
  std::vector<std::pair<uint8_t, ResourcePlan>> bound;
  if (plan.group_demands().empty()) {
    // Of a port and a divider, the port is the one that groups share.
    for (const Demand& demand : plan.demands) {
      if (bound.empty() && layout[demand.resource].groups != 0)
        bound.emplace_back(demand.resource, plan);
    }
    return bound;
  }
  const Demand& group = plan.demands.back();
  if (plan.group_demands().size() != 1 || group.reserves) return bound;
  for (const int member : Bits(group.members & ~plan.plain_resources)) {
    ResourcePlan copy = plan;
    copy.demands.back() = {.members = Bit(member),
                           .cycles = group.cycles,
                           .resource = static_cast<uint8_t>(member)};
    copy.plain_resources |= Bit(member);
    ++copy.first_group;
    copy.groups = 0;
    bound.emplace_back(member, std::move(copy));
  }
  std::ranges::reverse(bound);
  return bound;
}

uint64_t UnservedDemands(const ResourcePlan& plan, const ResourceLayout& layout,
                         uint64_t free_resources, uint64_t free_units) {
  uint64_t unserved = 0;
  for (size_t i = 0; i < plan.demands.size(); ++i) {
    const Demand& demand = plan.demands[i];
    if (demand.reserves) continue;
    const uint64_t candidates = demand.members & free_resources;
    if (candidates == 0) {
      unserved |= Bit(static_cast<int>(i));
      continue;
    }
    const int member = HighestBit(candidates);
    const uint64_t units = layout[member].units & free_units;
    free_units ^= Bit(LowestBit(units));
    if (std::has_single_bit(units)) free_resources ^= Bit(member);
  }
  return unserved;
}

}  // namespace mca
