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
#include "mca/builder/register_catalog.h"
#include "mca/builder/slot_assignment.h"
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

void CopyReads(const Operation& from, bool addresses, Operation& to) {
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
                       const ResourceLayout& layout, RegisterCatalog& registers)
    : model_(model), registers_(registers), micro_ops_(model, layout) {}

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
    AddInstruction(instruction, operation, {first_dependency, next_dependency});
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

void OpSplitter::AddInstruction(
    const Instruction& instruction, Operation& operation,
    std::span<const MemoryDependency> dependencies) {
  const Semantics& semantics = instruction.semantics;
  const bool is_plain = !operation.latency_override && !operation.is_call;
  if (semantics.is_swap && is_plain && model_.out_of_order)
    return AddSwap(operation);
  const bool has_parts = model_.splitting.is_enabled() && is_plain &&
                         semantics.load.is_known() == operation.may_load &&
                         semantics.store.is_known() == operation.may_store;
  std::optional<Operation> write_back;
  if (semantics.writes_back && model_.out_of_order &&
      (has_parts || semantics.store.is_known() ||
       !std::ranges::all_of(operation.reads, &RegisterRead::is_address))) {
    write_back = TakeWriteBack(semantics.updated, operation);
  }
  if (has_parts) {
    const size_t first_op = ops_.size();
    const Parts parts = AddParts(instruction, operation, dependencies);
    decoded_uops_.push_back(AssignSlots(parts, semantics, model_.splitting,
                                        std::span(ops_).subspan(first_op)));
  } else {
    AddWhole(operation);
  }
  if (write_back) AddWriteBack(*write_back);
}

// The new value of a base register waits for neither memory nor the data.
std::optional<Operation> OpSplitter::TakeWriteBack(RegisterId base,
                                                   Operation& operation) {
  const auto write =
      std::ranges::find_if(operation.writes, [&](const RegisterWrite& each) {
        return each.reg != 0 && registers_.relatives(each.reg).lowest_part ==
                                    registers_.relatives(base).lowest_part;
      });
  if (write == operation.writes.end()) return std::nullopt;
  Operation update = {.timing = operation.timing, .writes = {*write}};
  CopyReads(operation, /*addresses=*/true, update);
  operation.writes.erase(write);
  return update;
}

// It rides in the slots of the op before it. An addition is the quickest of
// the results, whichever of them the table lists it as.
void OpSplitter::AddWriteBack(const Operation& update) {
  Op& op = Append(micro_ops_.WithoutUnits(*update.timing));
  Op& before = ops_[ops_.size() - 2];
  op.reads = update.reads;
  op.writes = update.writes;
  for (const ResultLatency& result : update.timing->results) {
    if (result.cycles > 0) op.latency = std::min(op.latency, result.cycles);
  }
  if (model_.splitting.is_enabled()) op.latency = std::min(op.latency, 1);
  op.latency_override = op.latency =
      before.latency_override.value_or(op.latency);
  std::swap(op.slots, before.slots);
  std::swap(op.shares_slot, before.shares_slot);
}

// Three copies, of which only the last takes a slot and a unit. None takes
// time: the core only exchanges two names.
void OpSplitter::AddSwap(const Operation& operation) {
  const RegisterId first = operation.reads[0].reg;
  const RegisterId second = operation.reads[1].reg;
  for (const auto& [to, from] : {std::pair(kStoredValue, first),
                                 {first, second},
                                 {second, kStoredValue}}) {
    Op& op = Append(from == kStoredValue ? *operation.timing : kPassThrough);
    op.reads.push_back({.reg = from});
    op.writes.push_back({.reg = to});
    op.latency_override = op.latency = 0;
  }
  ops_.back().slots = operation.timing->uops;
  ops_.back().shares_slot = false;
  decoded_uops_.push_back(ops_.back().slots);
}

// Adds the ops in the order of Parts, without slots.
Parts OpSplitter::AddParts(const Instruction& instruction,
                           const Operation& operation,
                           std::span<const MemoryDependency> dependencies) {
  const Semantics& semantics = instruction.semantics;
  const bool loads = semantics.load.is_known();
  const bool stores = semantics.store.is_known();
  const Timing& load = LoadTiming(semantics);
  std::span<const Timing> computation =
      micro_ops_.Find(*operation.timing,
                      (loads ? load.AssumedLatency() : 0) + (stores ? 1 : 0));
  const bool only_addresses =
      std::ranges::all_of(operation.reads, &RegisterRead::is_address);
  if (operation.timing->is_transfer && (stores || (loads && only_addresses)))
    computation = {};

  const size_t first_op = ops_.size();
  if (loads)
    AddLoad(instruction, operation, load, computation.empty() && !stores,
            dependencies);
  const Parts parts = {ops_.size() - first_op, computation.size(), stores};
  AddComputation(operation, computation, loads, stores);
  if (stores) AddStore(instruction, operation, loads || !computation.empty());
  return parts;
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
      (semantics.traits & trait::kPcRelative) == 0 &&
      semantics.load.address.offset < kNearOffset)
    role = OpRole::kSimpleLoad;
  if (semantics.has_vector_data) role = OpRole::kVectorLoad;
  return model_.splitting[IsWide(semantics.load) ? OpRole::kWideLoad : role];
}

bool OpSplitter::IsWide(const MemoryAccess& access) const {
  return model_.splitting.wide_bytes != 0 &&
         access.bytes >= model_.splitting.wide_bytes;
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
