// The memory groups and their order are those of LLVM's MCA (LSUnit), rule for
// rule, since reports must equal llvm-mca's.

#ifndef MCA_SIM_LOAD_STORE_UNIT_H_
#define MCA_SIM_LOAD_STORE_UNIT_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "mca/builder/block.h"
#include "mca/model/processor_model.h"
#include "mca/model/rules.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"
#include "mca/sim/op_window.h"

namespace mca {

// The load and store queues, and the order of memory accesses.
//
// Accesses form groups that later ones wait for as a whole. A store is a group
// by itself. Loads share one until a store or a barrier comes between them, or
// until all of its members have issued.
class LoadStoreUnit {
 public:
  using GroupId = int64_t;  // Increasing from 1.

  struct Predecessor {
    GroupId group;
    bool must_complete;  // Otherwise it only has to issue.
  };

  struct Group {
    std::span<const Predecessor> predecessors() const {
      return std::span(predecessor_slots).first(num_predecessors);
    }

    int unissued;
    uint32_t slowest;  // The instruction that completes last.
    Cycle done_at;     // Of the members that have issued.
    Edge* consumers;
    size_t num_predecessors;
    std::array<Predecessor, 3> predecessor_slots;
  };

  struct Membership {
    uint32_t slot;  // For at().
    bool has_joined;
  };

  // At most `max_groups` may be unfinished at a time.
  LoadStoreUnit(const ProcessorModel& model, size_t max_groups)
      : free_loads_(CapacityOf(model.load_queue)),
        free_stores_(CapacityOf(model.store_queue)),
        may_alias_(!model.assumes_no_alias &&
                   model.rules.memory_ordering == MemoryOrdering::kByGroup),
        mask_(static_cast<GroupId>(std::bit_ceil(max_groups + 1) - 1)),
        groups_(std::make_unique_for_overwrite<Group[]>(mask_ + 1)) {}

  Stalls Check(const InstrDesc& op) const {
    if (op.may_load && free_loads_ == 0) return StallBit(Stall::kLoadQueue);
    if (op.may_store && free_stores_ == 0) return StallBit(Stall::kStoreQueue);
    return 0;
  }

  void TakeEntries(const InstrDesc& op) {
    free_loads_ -= static_cast<int>(op.may_load);
    free_stores_ -= static_cast<int>(op.may_store);
  }

  void FreeEntries(const InstrDesc& op) {
    free_loads_ += static_cast<int>(op.may_load);
    free_stores_ += static_cast<int>(op.may_store);
  }

  // Puts an access into a group.
  Membership Place(const InstrDesc& op, Cycle now) {
    const GroupId last_loads =
        std::max(IfUnfinished(loads_, now), IfUnfinished(load_barrier_, now));
    if (op.may_store) return PlaceStore(op, last_loads, now);
    if (!op.is_load_barrier && last_loads != 0 && last_loads != load_barrier_ &&
        at(last_loads).unissued != 0 && last_loads > store_) {
      ++at(last_loads).unissued;
      return {SlotOf(last_loads), true};
    }
    Group& group = NewGroup();
    if (may_alias_) Follow(group, store_, true, now);
    Follow(group, op.is_load_barrier ? last_loads : load_barrier_, true, now);
    NoteLoads(op);
    return {SlotOf(newest_), false};
  }

  // Returns whether the whole group has now issued.
  static bool NoteIssued(Group& group, const InstrDesc& op, Cycle done_at) {
    if (done_at > group.done_at) {
      group.done_at = done_at;
      group.slowest = op.instruction;
    }
    return --group.unissued == 0;
  }

  // Takes an id or a slot.
  Group& at(GroupId id) const { return groups_[id & mask_]; }

  // `id` if its group has a member that has not completed, or else 0.
  GroupId IfUnfinished(GroupId id, Cycle now) const {
    if (id == 0 || newest_ - id > mask_) return 0;
    return at(id).unissued != 0 || at(id).done_at > now ? id : 0;
  }

  // Adds the groups that the next access may wait for.
  void AddTo(StateKey& key) const {
    for (const GroupId id : {loads_, load_barrier_, store_, store_barrier_}) {
      AddGroupTo(key, id);
    }
  }

  void AddSlotTo(StateKey& key, uint32_t slot) const {
    const GroupId id = newest_ - ((newest_ - slot) & mask_);
    AddGroupTo(key, id);
    for (const Predecessor& predecessor : at(id).predecessors()) {
      if (IfUnfinished(predecessor.group, key.now()) == 0) continue;
      AddGroupTo(key, predecessor.group);
      key.Add(static_cast<uint64_t>(predecessor.must_complete));
    }
    key.Add(0);
  }

 private:
  static int CapacityOf(const MemoryQueue& queue) {
    return queue.size != 0 ? queue.size : std::numeric_limits<int>::max();
  }

  uint32_t SlotOf(GroupId id) const { return id & mask_; }

  Group& NewGroup() {
    Group& group = at(++newest_);
    group.unissued = 1;
    group.slowest = 0;
    group.done_at = -1;
    group.consumers = nullptr;
    group.num_predecessors = 0;
    return group;
  }

  void Follow(Group& group, GroupId id, bool must_complete, Cycle now) const {
    if (IfUnfinished(id, now) == 0) return;
    group.predecessor_slots[group.num_predecessors++] = {id, must_complete};
  }

  void NoteLoads(const InstrDesc& op) {
    loads_ = newest_;
    if (op.is_load_barrier) load_barrier_ = newest_;
  }

  Membership PlaceStore(const InstrDesc& op, GroupId last_loads, Cycle now) {
    Group& group = NewGroup();
    Follow(group, last_loads, may_alias_, now);
    Follow(group, store_barrier_, true, now);
    if (store_ != store_barrier_) Follow(group, store_, may_alias_, now);
    store_ = newest_;
    if (op.is_store_barrier) store_barrier_ = newest_;
    if (op.may_load) NoteLoads(op);
    return {SlotOf(newest_), false};
  }

  void AddGroupTo(StateKey& key, GroupId id) const {
    if (IfUnfinished(id, key.now()) == 0) {
      key.Add(0);
      return;
    }
    const Group& group = at(id);
    key.Add(newest_ - id + 1);
    key.Add(group.unissued);
    key.AddTime(group.done_at);
    if (group.done_at > key.now()) key.Add(group.slowest);
  }

  int free_loads_;
  int free_stores_;
  bool may_alias_;
  GroupId mask_;
  std::unique_ptr<Group[]> groups_;
  GroupId newest_ = 0;
  // The latest group of each kind, which may have finished.
  GroupId loads_ = 0;
  GroupId load_barrier_ = 0;
  GroupId store_ = 0;
  GroupId store_barrier_ = 0;
};

}  // namespace mca

#endif  // MCA_SIM_LOAD_STORE_UNIT_H_
