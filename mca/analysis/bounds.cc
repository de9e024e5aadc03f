#include "mca/analysis/bounds.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mca/analysis/chain_bound.h"
#include "mca/analysis/dependency_graph.h"
#include "mca/analysis/program_order.h"
#include "mca/analysis/ratio.h"
#include "mca/analysis/register_namer.h"
#include "mca/analysis/unit_bounds.h"
#include "mca/builder/block.h"
#include "mca/model/processor_model.h"
#include "mca/report/explanation.h"
#include "mca/sim/dispatch_group.h"

namespace mca {
namespace {

constexpr std::string_view kUnusedSlots = ", in groups that leave slots unused";

// An op's micro-ops are dispatched together, so slots can go unused. This packs
// iterations until one starts in the same slot as an earlier one.
double PackedDispatchCycles(const Block& block) {
  DispatchGroup group(block.model->dispatch_width);
  const auto slot = [&] {
    return std::pair(group.free_slots(), group.carry_over());
  };
  for (uint64_t patience = 1;; patience *= 2) {
    const auto start = slot();
    uint64_t cycles = 0;
    for (uint64_t iterations = 1; iterations <= patience; ++iterations) {
      for (const InstrDesc& op : block.ops) {
        for (; !group.Fits(op); ++cycles) group.BeginCycle();
        group.Add(op);
      }
      if (slot() == start) return Ratio(cycles, iterations);
    }
  }
}

// A cycle's last op may overdraw the quota, so each counts as one write.
void RaiseToRenameWidth(const Block& block, Bound& bound) {
  const std::span<const RegisterFileModel> files = block.model->register_files;
  for (size_t i = 0; i < files.size(); ++i) {
    const int width = files[i].writes_per_cycle;
    if (width == 0) continue;
    const auto writes = std::ranges::count_if(block.ops, [&](const auto& op) {
      return op.registers_needed[i + 1] != 0;
    });
    if (Ratio(writes, width) <= bound.cycles) continue;
    bound.cycles = Ratio(writes, width);
    bound.label = "renaming";
    bound.detail =
        absl::StrCat(writes, " writes to ", std::string(files[i].name),
                     " are renamed at ", width, " a cycle");
  }
}

Bound DispatchBound(const Block& block) {
  const ProcessorModel& model = *block.model;
  uint64_t uops = 0;
  for (const InstrDesc& op : block.ops) uops += op.uops;
  Bound bound = {.kind = Bottleneck::kDispatch,
                 .cycles = Ratio(uops, model.dispatch_width),
                 .label = "dispatch",
                 .detail = absl::StrCat(
                     uops, uops == 1 ? " micro-op at " : " micro-ops at ",
                     model.dispatch_width, " a cycle")};
  if (!model.out_of_order) return bound;
  if (const double packed = PackedDispatchCycles(block);
      packed > bound.cycles) {
    bound.cycles = packed;
    bound.detail += kUnusedSlots;
  }
  RaiseToRenameWidth(block, bound);
  const size_t retiring =
      block.ops.size() -
      std::ranges::count(block.ops, 0, &InstrDesc::reorder_entries);
  if (model.retire_width != 0 &&
      Ratio(retiring, model.retire_width) > bound.cycles) {
    bound.cycles = Ratio(retiring, model.retire_width);
    bound.label = "retirement";
    bound.detail = absl::StrCat(retiring, " instructions retire at ",
                                model.retire_width, " a cycle");
  }
  return bound;
}

Bound FrontEndBound(const Block& block) {
  const ProcessorModel& model = *block.model;
  Bound bound = {.kind = Bottleneck::kFrontEnd, .label = "front end"};
  if (!model.out_of_order) return bound;
  bound.cycles = block.front_end.cycles;
  bound.detail.append(block.front_end.limit)
      .append(" cannot supply the instructions any faster");
  if (const double aligned = block.front_end.aligned_cycles;
      aligned != 0 && aligned < bound.cycles) {
    absl::StrAppend(&bound.detail, " at this address; aligned to ",
                    model.front_end.op_cache.line_bytes,
                    " bytes it would need ", aligned);
  }
  if (model.micro_op_queue_size == 0) return bound;
  uint64_t entries = 0;
  for (const InstrDesc& op : block.ops) {
    entries += std::clamp(op.uops, 1, model.micro_op_queue_size);
  }
  if (Ratio(entries, model.micro_op_queue_size) > bound.cycles) {
    bound.cycles = Ratio(entries, model.micro_op_queue_size);
    bound.detail = absl::StrCat(entries, " micro-ops through a queue of ",
                                model.micro_op_queue_size);
  }
  if (model.decoder_throughput != 0 &&
      Ratio(block.ops.size(), model.decoder_throughput) > bound.cycles) {
    bound.cycles = Ratio(block.ops.size(), model.decoder_throughput);
    bound.detail = absl::StrCat(block.ops.size(), " instructions decoded at ",
                                model.decoder_throughput, " a cycle");
  }
  return bound;
}

// Even with every operand at hand, an in-order core leaves slots unused.
void AddIssueBound(const Block& block, const Chain& chain, Bound& dispatch,
                   std::vector<Bound>& bounds) {
  const double cycles = chain.cycles_per_iteration();
  if (cycles <= dispatch.cycles) return;
  uint64_t units = 0;
  for (const Dependency& link : chain.links) {
    if (link.kind != Dependency::Kind::kSameUnit) continue;
    units |= (*block.layout)[link.resource].units;
  }
  if (units == 0) {
    dispatch.cycles = cycles;
    dispatch.detail += kUnusedSlots;
  } else if (cycles > bounds.front().cycles) {
    const std::string name = NameOfUnits(units, *block.layout);
    bounds.push_back({.kind = Bottleneck::kResource,
                      .cycles = cycles,
                      .label = name + " in order",
                      .detail = "while an instruction waits for " + name +
                                ", so do all after it",
                      .units = units});
  }
}

}  // namespace

std::vector<Bound> FindBounds(const Block& block, const Names& names) {
  Dataflow flow = FindDataflow(block);
  std::vector<Bound> bounds =
      UnitBounds(block, [&](size_t op) { return flow.Executes(op); });
  std::vector<Dependency>& dependencies = flow.dependencies;
  const Chain chain = FindLongestChain(dependencies, block.ops.size());
  if (!chain.links.empty()) bounds.push_back(ChainBound(block, chain, names));
  Bound dispatch = DispatchBound(block);
  if (!block.model->out_of_order) {
    AddProgramOrder(block, dependencies);
    const Chain ordered = FindLongestChain(dependencies, block.ops.size());
    if (ordered.cycles_per_iteration() > chain.cycles_per_iteration() &&
        std::ranges::any_of(ordered.links, &Dependency::is_wait)) {
      bounds.push_back(ChainBound(block, ordered, names));
    }
    std::erase_if(dependencies, std::mem_fn(&Dependency::is_wait));
    AddIssueBound(block, FindLongestChain(dependencies, block.ops.size()),
                  dispatch, bounds);
  }
  bounds.push_back(std::move(dispatch));
  bounds.push_back(FrontEndBound(block));
  std::erase_if(bounds, [](const Bound& bound) { return bound.cycles == 0; });
  std::ranges::sort(bounds, {}, [](const Bound& bound) {
    return std::tuple(-bound.cycles, !IsDependency(bound.kind), bound.kind,
                      bound.units);
  });
  return bounds;
}

}  // namespace mca
