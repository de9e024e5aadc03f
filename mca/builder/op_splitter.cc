#include "mca/builder/op_splitter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "mca/builder/flag_splitter.h"
#include "mca/builder/memory_dependencies.h"
#include "mca/builder/op.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/processor_model.h"
#include "mca/model/registers.h"
#include "mca/model/resource_layout.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"
#include "mca/model/traits.h"

namespace mca {
namespace {

using Kind = MemoryDependency::Kind;

// No unit and no time.
constexpr Timing kPassThrough;

void CopyReads(const Operation& from, bool addresses, Op& to) {
  std::ranges::copy_if(
      from.reads, std::back_inserter(to.reads),
      [&](const RegisterRead& read) { return read.is_address == addresses; });
}

// The stack engine's offset after an instruction, given that before.
uint64_t NextStackOffset(uint64_t offset, const Semantics& semantics,
                         StackSync sync) {
  switch (semantics.stack_use) {
    case StackUse::kNone:
      return offset;
    case StackUse::kImplicit:
      return offset + semantics.update.offset;
    case StackUse::kRead:
      return sync == StackSync::kOnAnyUse ? 0 : offset;
    default:
      return 0;
  }
}

}  // namespace

OpSplitter::OpSplitter(const ProcessorModel& model,
                       const ResourceLayout& layout)
    : model_(model), micro_ops_(model, layout) {}

std::span<const Op> OpSplitter::Split(
    std::span<const Instruction> instructions,
    std::span<const MemoryDependency> dependencies) {
  instructions_ = instructions;
  ops_.clear();
  ops_.reserve(instructions.size() * (model_.splitting.is_enabled() ? 2 : 1));
  access_ops_.clear();
  decoded_uops_.clear();
  stack_offset_ = 0;
  for (const Instruction& instruction : instructions) {
    stack_offset_ = NextStackOffset(stack_offset_, instruction.semantics,
                                    model_.splitting.stack_sync);
  }
  const FlagSplitter flags(instructions);
  auto next_dependency = dependencies.begin();
  for (const Instruction& instruction : instructions) {
    const auto first_dependency = next_dependency;
    while (next_dependency != dependencies.end() &&
           next_dependency->to == access_ops_.size()) {
      ++next_dependency;
    }
    access_ops_.emplace_back();
    Operation operation = instruction;
    flags.Rewrite(instruction.semantics, operation);
    SyncStack(instruction.semantics);
    const size_t first_op = ops_.size();
    if (model_.splitting.is_enabled()) {
      AddParts(instruction, operation, {first_dependency, next_dependency});
    } else {
      AddWhole(operation);
      SplitOffNewAddress(instruction.semantics);
    }
    ops_.back().ends_instruction = true;
    if (instruction.fusion != Fusion::kNone && first_op != 0) {
      Fuse(instruction.fusion, first_op);
    }
  }
  for (const MemoryDependency& dependency : dependencies) Link(dependency);
  return ops_;
}

Op& OpSplitter::Append(const Timing& timing) {
  Op& op = ops_.emplace_back();
  op.timing = &timing;
  op.instruction = access_ops_.size() - 1;
  op.latency = timing.AssumedLatency();
  op.shares_slot = true;
  return op;
}

void OpSplitter::AddWhole(Operation& operation) {
  const uint32_t index = ops_.size();
  access_ops_.back() = {index, index, index};
  Op& op = Append(*operation.timing);
  static_cast<Operation&>(op) = std::move(operation);
  op.latency = op.latency_override.value_or(op.is_call ? model_.call_latency
                                                       : op.latency);
  op.slots = op.timing->uops;
  op.shares_slot = false;
  decoded_uops_.push_back(op.slots);
}

// A store that moves its base register does not wait with that for its data.
void OpSplitter::SplitOffNewAddress(const Semantics& semantics) {
  if (!model_.out_of_order || !semantics.store.is_known() ||
      semantics.updated == 0 || ops_.back().writes.empty()) {
    return;
  }
  Op& update = Append(micro_ops_.WithoutUnits(*ops_.back().timing));
  Op& store = ops_[ops_.size() - 2];
  CopyReads(store, /*addresses=*/true, update);
  update.writes = std::exchange(store.writes, {});
  update.latency_override = store.latency_override;
  update.latency = store.latency;
  std::swap(update.slots, store.slots);
  std::swap(update.shares_slot, store.shares_slot);
}

void OpSplitter::AddParts(const Instruction& instruction,
                          const Operation& operation,
                          std::span<const MemoryDependency> dependencies) {
  const Semantics& semantics = instruction.semantics;
  const bool loads = semantics.load.is_known();
  const bool stores = semantics.store.is_known();
  if (operation.latency_override || operation.is_call ||
      loads != operation.may_load || stores != operation.may_store) {
    Operation whole = operation;
    AddWhole(whole);
    return;
  }
  const Timing& load = LoadTiming(semantics);
  std::span<const Timing> computation =
      micro_ops_.Find(*operation.timing,
                      (loads ? load.AssumedLatency() : 0) + (stores ? 1 : 0));
  const bool only_addresses =
      std::ranges::all_of(operation.reads, &RegisterRead::is_address);
  if (operation.timing->is_transfer && (stores || (loads && only_addresses))) {
    computation = {};
  }

  const size_t first_op = ops_.size();
  const auto give_slot = [this](size_t op) {
    ops_[op].slots = 1;
    ops_[op].shares_slot = false;
  };
  const bool has_more = !computation.empty() || stores;
  const bool is_unlaminated = IsUnlaminated(semantics);
  if (loads) AddLoad(instruction, operation, load, !has_more, dependencies);
  if (loads && computation.empty() &&
      (!stores || model_.splitting[OpRole::kStoreData].uops != 0)) {
    give_slot(ops_.size() - 1);
  }
  AddComputation(operation, computation, loads, stores);
  if (stores) {
    AddStore(instruction, operation, loads || !computation.empty());
    if (computation.empty() || ops_.back().timing->uops != 0) {
      give_slot(ops_.size() - 1);
    } else {
      std::swap(ops_.back().slots,
                ops_[access_ops_.back().store_address - 1].slots);
      std::swap(ops_.back().shares_slot,
                ops_[access_ops_.back().store_address - 1].shares_slot);
    }
  }
  int uops = 0;
  for (const Op& op : std::span(ops_).subspan(first_op)) uops += op.slots;

  // No op has room for both a constant and an address from the program counter.
  constexpr Traits kTooLong = trait::kPcRelative | trait::kHasImmediate;
  const bool never_fuses =
      model_.splitting.unlamination != Unlamination::kNever &&
      (semantics.traits & kTooLong) == kTooLong;
  const bool parts_load =
      loads && !computation.empty() && (is_unlaminated || never_fuses);
  const bool parts_store =
      stores &&
      (never_fuses || (is_unlaminated && model_.splitting.unlamination ==
                                             Unlamination::kIndexed));
  if (parts_load) give_slot(first_op);
  if (parts_store) give_slot(access_ops_.back().store_address);
  decoded_uops_.push_back(
      uops + (never_fuses ? int{parts_load} + int{parts_store} : 0));
}

// A renamed load still checks its address, but the value comes straight from
// the store.
void OpSplitter::AddLoad(const Instruction& instruction,
                         const Operation& operation, const Timing& timing,
                         bool has_results,
                         std::span<const MemoryDependency> dependencies) {
  AccessOps& access = access_ops_.back();
  access.is_renamed =
      dependencies.size() == 1 && IsRenamed(dependencies.front());
  const bool is_blocked =
      std::ranges::any_of(dependencies, [](const MemoryDependency& dependency) {
        return dependency.kind == Kind::kStraddles && dependency.age == 0;
      });
  Op& load =
      Append(is_blocked ? model_.splitting[OpRole::kBlockedLoad] : timing);
  load.may_load = true;
  load.is_load_barrier = instruction.is_load_barrier;
  CopyReads(operation, /*addresses=*/true, load);
  Op& value = access.is_renamed ? Append(kPassThrough) : load;
  access.load = ops_.size() - 1;
  if (has_results) {
    value.writes = operation.writes;
  } else {
    value.writes.push_back({.reg = kLoadedValue, .result = 0});
  }
}

// All of an instruction's micro-ops wait for all of its inputs.
void OpSplitter::AddComputation(const Operation& operation,
                                std::span<const Timing> timings, bool loads,
                                bool stores) {
  for (size_t i = timings.size(); i-- != 0;) {
    Op& op = Append(timings[i]);
    op.slots = timings[i].uops;
    op.shares_slot = false;
    CopyReads(operation, /*addresses=*/false, op);
    if (loads)
      op.reads.push_back({.reg = kLoadedValue, .operand = kLoadedValue});
    if (i != 0) continue;
    op.writes = operation.writes;
    if (stores) op.writes.push_back({.reg = kStoredValue, .result = 0});
    op.is_zero_idiom = operation.is_zero_idiom;
    op.is_move = operation.is_move && timings.size() == 1 && !loads && !stores;
  }
}

void OpSplitter::AddStore(const Instruction& instruction,
                          const Operation& operation, bool has_value) {
  const Semantics& semantics = instruction.semantics;
  const Splitting& splitting = model_.splitting;
  const RegisterId value = ops_.empty() || ops_.back().writes.empty()
                               ? 0
                               : ops_.back().writes.back().reg;
  access_ops_.back().store_address = ops_.size();
  Op& address = Append(splitting[(semantics.traits & trait::kIndexed) != 0
                                     ? OpRole::kIndexedStoreAddress
                                     : OpRole::kStoreAddress]);
  address.may_store = true;
  CopyReads(operation, /*addresses=*/true, address);
  if (!has_value) address.writes = operation.writes;

  OpRole role =
      semantics.has_vector_data ? OpRole::kVectorStoreData : OpRole::kStoreData;
  if (IsWide(semantics.store)) role = OpRole::kWideStoreData;
  access_ops_.back().store_data = ops_.size();
  Op& data = Append(splitting[role]);
  if (has_value) {
    data.reads.push_back({.reg = value});
  } else {
    CopyReads(operation, /*addresses=*/false, data);
  }
}

void OpSplitter::SyncStack(const Semantics& semantics) {
  const StackSync sync = model_.splitting.stack_sync;
  const uint64_t before = std::exchange(
      stack_offset_, NextStackOffset(stack_offset_, semantics, sync));
  const bool needs_pointer = semantics.stack_use == StackUse::kRead ||
                             semantics.stack_use == StackUse::kUpdated;
  if (sync == StackSync::kNever || !needs_pointer || before == stack_offset_)
    return;
  Op& op = Append(model_.splitting[OpRole::kStackSync]);
  op.reads.push_back({.reg = semantics.stack_pointer});
  op.writes.push_back({.reg = semantics.stack_pointer, .result = 0});
  op.slots = op.timing->uops;
  op.shares_slot = op.slots == 0;
}

// `first_op` is that of the second instruction.
void OpSplitter::Fuse(Fusion fusion, size_t first_op) {
  Op& before = ops_[first_op - 1];
  if (!before.ends_instruction || before.slots == 0) return;
  before.shares_slot = --before.slots == 0;
  --decoded_uops_[before.instruction];
  if (before.latency_override || ops_.back().latency_override) return;
  if (fusion == Fusion::kIntoSecond && !before.may_load && !before.may_store) {
    before.timing = &micro_ops_.WithoutUnits(*before.timing);
  } else if (fusion == Fusion::kIntoFirst) {
    ops_.back().timing = &kPassThrough;
    ops_.back().latency = 0;
  }
}

void OpSplitter::Link(const MemoryDependency& dependency) {
  const AccessOps& from = access_ops_[dependency.from];
  const AccessOps& to = access_ops_[dependency.to];
  const bool is_store = dependency.kind == Kind::kStoreAfterLoad;
  MemoryInput input = {.producer = is_store ? from.load : from.store_data,
                       .age = dependency.age};
  Op& producer = ops_[input.producer];
  Op& consumer = ops_[is_store ? to.store_address : to.load];
  if (!is_store && dependency.kind != Kind::kLoadAfterStore) {
    // A store has its data when it issues, unless it first has to compute it.
    input.advance = producer.may_load ? 1 : producer.latency;
    const std::optional<int> latency = ForwardingLatency(dependency);
    if (latency && !to.is_renamed) {
      // A load can be quicker from the store queue than from the cache.
      if (*latency < consumer.latency &&
          consumer.timing != instructions_[dependency.to].timing)
        consumer.latency_override = consumer.latency = *latency;
      input.advance -= std::max(*latency - consumer.latency, 0);
    }
  }
  producer.history = std::max<uint16_t>(producer.history, dependency.age + 1);
  consumer.memory_inputs.push_back(input);
}

const Timing& OpSplitter::LoadTiming(const Semantics& semantics) const {
  OpRole role = (semantics.traits & trait::kScaledIndex) != 0
                    ? OpRole::kScaledLoad
                    : OpRole::kLoad;
  constexpr uint64_t kNearOffset = 2048;
  if (semantics.load.address.index == 0 &&
      semantics.load.address.offset < kNearOffset)
    role = OpRole::kSimpleLoad;
  if (semantics.has_vector_data) role = OpRole::kVectorLoad;
  return model_.splitting[IsWide(semantics.load) ? OpRole::kWideLoad : role];
}

bool OpSplitter::IsWide(const MemoryAccess& access) const {
  return model_.splitting.wide_bytes != 0 &&
         access.bytes >= model_.splitting.wide_bytes;
}

bool OpSplitter::IsUnlaminated(const Semantics& semantics) const {
  const Unlamination rule = model_.splitting.unlamination;
  return (semantics.traits & trait::kIndexed) != 0 &&
         rule != Unlamination::kNever &&
         (rule == Unlamination::kIndexed || !semantics.is_two_operand);
}

// The core pairs them up by their registers, so it needs an address with one.
bool OpSplitter::IsRenamed(const MemoryDependency& dependency) const {
  const Semantics& store = instructions_[dependency.from].semantics;
  const Semantics& load = instructions_[dependency.to].semantics;
  const int least = model_.forwarding.renamed_bytes;
  const bool updates_in_place = load.store.is_known() && store.load.is_known();
  return least != 0 && dependency.kind == Kind::kSameStart &&
         !store.has_vector_data && !load.has_vector_data &&
         (load.load.bytes >= least || updates_in_place) &&
         (load.load.address.base != 0 || load.load.address.index != 0 ||
          (load.traits & trait::kPcRelative) != 0);
}

std::optional<int> OpSplitter::ForwardingLatency(
    const MemoryDependency& dependency) const {
  const Forwarding& forwarding = model_.forwarding;
  const Semantics& store = instructions_[dependency.from].semantics;
  const Semantics& load = instructions_[dependency.to].semantics;
  if (dependency.kind == Kind::kStraddles) return forwarding.failed;
  if (IsWide(store.store)) return forwarding.wide;
  return store.has_vector_data || load.has_vector_data ? forwarding.vector
                                                       : forwarding.integer;
}

}  // namespace mca
