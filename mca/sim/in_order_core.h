// The in-order engine. An op is dispatched and issued in one step, and retires
// when it completes. The next op waits for, in this order: its inputs, its
// units, earlier memory accesses, wait counters, and its turn to write back.
// Only the first hazard is seen, and the op is not looked at again until that
// one has passed.

#ifndef MCA_SIM_IN_ORDER_CORE_H_
#define MCA_SIM_IN_ORDER_CORE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

#include "mca/builder/block.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/processor_model.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"
#include "mca/sim/events.h"
#include "mca/sim/execution_units.h"
#include "mca/sim/load_store_unit.h"
#include "mca/sim/register_files.h"
#include "mca/sim/rename_table.h"

namespace mca {

// It has the interface of OutOfOrderCore.
template <typename Observers>
class InOrderCore {
 public:
  InOrderCore(const Block& block, Sequence length, Observers observers)
      : block_(block),
        observers_(observers),
        end_(length),
        next_desc_(block.ops.data()),
        width_(block.model->dispatch_width),
        has_limits_(block.model->rules.overrides_apply_in_order),
        renames_(block),
        registers_(*block.model),
        memory_(*block.model, MostInFlight(block)),
        units_(*block.layout, block.chosen_groups) {
    executing_.reserve(MostInFlight(block));
  }

  Cycle now() const { return now_; }
  bool is_finished() const {
    return next_ == end_ && executing_.empty() && carry_over_ == 0;
  }
  Sequence oldest() const {
    return executing_.empty() ? next_ : executing_.front().sequence;
  }
  Sequence dispatched() const { return next_; }
  Sequence untouched() const { return end_ - next_ - 1; }
  void Shorten(Sequence ops) { end_ -= ops; }

  [[gnu::noinline]] void RunUntil(Sequence count) {
    while (next_ < count && !is_finished() && now_ != kNever) Step();
  }

  void AddTo(StateKey& key) const {
    key.AddPointer(next_desc_);
    key.Add(carry_over_);
    key.Add(hazard_ ? hazard_->stalls + 1 : 0);
    key.AddTime(hazard_ ? hazard_->until : 0);
    key.AddTime(last_write_back_);
    key.AddTime(memory_ready_at_);
    for (const Executing& op : executing_) {
      key.AddSequence(op.sequence);
      key.AddTime(op.done_at);
    }
    key.Add(0);
    renames_.AddTo(key, [&](const RenameTable::Producer& write) {
      const int memory = block_.max_read_delay;
      key.AddTime(write.stamp, memory);
      return write.stamp + memory > now_;
    });
    memory_.AddTo(key);
    units_.AddTo(key);
  }

  void AddTo(Fingerprint& fingerprint) const {
    fingerprint.Add((next_desc_ - block_.ops.data()) | executing_.size() << 32);
    units_.AddTo(fingerprint);
  }

 private:
  struct Executing {
    Sequence sequence;
    const InstrDesc* desc;
    Cycle done_at;
  };

  struct Hazard {
    Cycle until;
    Stalls stalls;  // None for memory and for write-back order.
  };

  static size_t MostInFlight(const Block& block) {
    constexpr int64_t kEnough = 1 << 14;
    const int64_t latency =
        std::ranges::max(block.ops, {}, &InstrDesc::latency).latency;
    return std::min((latency + 1) * block.model->dispatch_width, kEnough);
  }

  void Step() {
    observers_.Notify(event::CycleBegan{now_});
    observers_.Notify(event::UnitsFreed{units_.Release(now_).units});
    free_slots_ = width_;
    has_issued_ = false;
    if (now_ >= next_completion_) Complete();
    if (carry_over_ != 0) ContinueCarryOver();
    Issue();
    EndCycles(now_, 1);
    SkipIdleCycles();
  }

  void Complete() {
    next_completion_ = kNever;
    std::erase_if(executing_, [this](const Executing& op) {
      if (op.done_at > now_) {
        next_completion_ = std::min(next_completion_, op.done_at);
        return false;
      }
      if (carry_over_ == 0 ||
          !block_.model->rules.carry_over_hides_retirement) {
        if (carry_over_ == 0 || op.sequence != carried_.sequence) Retire(op);
      } else if (op.sequence != carried_.sequence) {
        observers_.Notify(
            event::RetirementHidden{{op.sequence, *op.desc, now_}});
      }
      return true;
    });
  }

  void Retire(const Executing& op) {
    const event::Op about = {op.sequence, *op.desc, op.done_at};
    if (has_limits_) {
      registers_.Free(op.desc->registers_taken);
      memory_.FreeEntries(*op.desc);
    }
    observers_.Notify(event::Executed{about});
    observers_.Notify(event::Retired{about, false});
  }

  // An op cannot retire before its last micro-op has entered.
  void ContinueCarryOver() {
    const int carried = std::min(carry_over_, width_);
    carry_over_ -= carried;
    free_slots_ = carried_.desc->ends_group ? 0 : width_ - carried;
    if (carry_over_ == 0 && carried_.done_at <= now_) {
      Retire({carried_.sequence, carried_.desc, now_});
    }
  }

  void Issue() {
    if (hazard_ && (now_ < hazard_->until || !TryIssue())) return;
    while (next_ < end_ && carry_over_ == 0 && Fits(*next_desc_)) {
      if (next_desc_->is_grouped) PlaceAccess(*next_desc_);
      if (!TryIssue()) return;
    }
  }

  // An op that is wider than the core can start anywhere in a cycle.
  bool Fits(const InstrDesc& desc) const {
    return (desc.uops <= free_slots_ || desc.uops > width_) &&
           !(desc.begins_group && has_issued_);
  }

  void PlaceAccess(const InstrDesc& desc) {
    memory_group_ = memory_.Place(desc, now_).slot;
    for (const auto [id, must_complete] :
         memory_.at(memory_group_).predecessors()) {
      if (must_complete) {
        memory_ready_at_ = std::max(memory_ready_at_, memory_.at(id).done_at);
      }
    }
  }

  bool TryIssue() {
    hazard_ = FindHazard(*next_desc_);
    if (hazard_) return false;
    IssueOp(*next_desc_);
    ++next_;
    if (++next_desc_ == block_.ops.data() + block_.ops.size()) {
      next_desc_ = block_.ops.data();
    }
    return true;
  }

  std::optional<Hazard> FindHazard(const InstrDesc& desc) const {
    for (const InputDesc& input : desc.inputs) {
      Cycle delay = 0;
      renames_.ForEachProducer(input, [&](RenameTable::Producer write) {
        const int advance = input.advances[write.output->write_class];
        delay =
            std::max(delay, RemainingDelay(*write.output, write.stamp - now_,
                                           write.stamp <= now_, advance));
      });
      if (delay > 0) return Hazard{now_ + delay, StallBit(Stall::kRegisters)};
    }
    if (units_.Blockers(*desc.plan) != 0) {
      return Hazard{Retry(units_.NextRelease(now_)),
                    StallBit(Stall::kBusyUnit)};
    }
    if (has_limits_) {
      const Stalls stalls =
          memory_.Check(desc) | (registers_.HasRoom(desc.registers_needed)
                                     ? 0
                                     : StallBit(Stall::kRegisters));
      if (stalls != 0) return Hazard{next_completion_, stalls};
    }
    if (memory_ready_at_ > now_) return Hazard{Retry(memory_ready_at_), 0};
    if (desc.wait_counters.waits) {
      const Cycle until = NextCounterDrop(desc.wait_counters);
      if (until != kNever) return Hazard{until, StallBit(Stall::kWaitCounter)};
    }
    const Cycle in_turn = last_write_back_ - desc.first_write_back;
    if (!desc.retires_out_of_order && in_turn > now_) return Hazard{in_turn, 0};
    return std::nullopt;
  }

  // These hazards are tested in each cycle. That only shows where a late read
  // can become blocked again, when its producer retires.
  Cycle Retry(Cycle passed) const {
    return block_.max_read_delay == 0 || passed == kNever ? passed : now_ + 1;
  }

  // The first completion that lowers a counter that is above its limit.
  Cycle NextCounterDrop(const WaitCounters& wait) const {
    Cycle earliest = kNever;
    for (int counter = 0; counter < WaitCounters::kCount; ++counter) {
      int count = 0;
      Cycle drop = kNever;
      for (const Executing& op : executing_) {
        if ((op.desc->wait_counters.raised & Bit(counter)) == 0) continue;
        ++count;
        drop = std::min(drop, op.done_at);
      }
      if (count > wait.limits[counter]) earliest = std::min(earliest, drop);
    }
    return earliest;
  }

  void IssueOp(const InstrDesc& desc) {
    const Executing op = {next_, &desc, now_ + desc.latency};
    const event::Op about = {next_, desc, now_};
    renames_.Write(desc, op.done_at);
    if (has_limits_) {
      registers_.Take(desc.registers_taken);
      memory_.TakeEntries(desc);
    }
    observers_.Notify(event::Dispatched{about, desc.uops, {}});
    observers_.Notify(event::BecameReady{about});
    observers_.Notify(
        event::Issued{about, now_, op.done_at, desc.plan_index, false});
    units_.Take(*desc.plan, now_, [&](int unit, uint32_t cycles) {
      observers_.Notify(event::UnitTaken{about, unit, cycles});
    });
    if (desc.is_grouped) {
      LoadStoreUnit::NoteIssued(memory_.at(memory_group_), desc, op.done_at);
    }
    if (desc.uops > free_slots_) {
      carry_over_ = desc.uops - free_slots_;
      carried_ = op;
    } else {
      has_issued_ |= desc.uops != 0;
      free_slots_ = desc.ends_group ? 0 : free_slots_ - desc.uops;
      if (desc.latency == 0) {
        Retire(op);
        return;
      }
    }
    executing_.push_back(op);
    next_completion_ = std::min(next_completion_, op.done_at);
    if (!desc.retires_out_of_order) last_write_back_ = op.done_at;
  }

  void EndCycles(Cycle first, Cycle count) {
    if (hazard_ && hazard_->stalls != 0) {
      observers_.Notify(
          event::Stalled{{next_, *next_desc_, first}, hazard_->stalls, count});
    }
    observers_.Notify(event::CyclesEnded{first, count});
  }

  Cycle NextBusyCycle() const {
    if (carry_over_ != 0 || is_finished()) return now_ + 1;
    if (next_ == end_) return next_completion_;
    if (!hazard_) return now_ + 1;
    // Completions can be caught up with, unless each cycle is counted.
    return observers_.template Want<event::CyclesEnded>()
               ? std::min(hazard_->until, next_completion_)
               : hazard_->until;
  }

  void SkipIdleCycles() {
    const Cycle next = NextBusyCycle();
    ++now_;
    if (next == now_) return;
    if (next != kNever) {
      if (observers_.template Want<event::CycleBegan>()) return;
      EndCycles(now_, next - now_);
    }
    now_ = next;
  }

  const Block& block_;
  Observers observers_;
  Cycle now_ = 0;
  Sequence next_ = 0;
  Sequence end_;
  const InstrDesc* next_desc_;
  int width_;
  int free_slots_ = 0;
  bool has_issued_ = false;
  bool has_limits_;  // On physical registers and memory queue entries.

  int carry_over_ = 0;
  Executing carried_ = {};
  std::optional<Hazard> hazard_;
  Cycle last_write_back_ = 0;
  uint16_t memory_group_ = 0;
  Cycle memory_ready_at_ = 0;
  Cycle next_completion_ = kNever;
  std::vector<Executing> executing_;  // In program order.

  RenameTable renames_;  // Stamped with the cycle of completion.
  RegisterFiles registers_;
  LoadStoreUnit memory_;
  ExecutionUnits units_;
};

}  // namespace mca

#endif  // MCA_SIM_IN_ORDER_CORE_H_
