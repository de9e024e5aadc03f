// The out-of-order engine.
//
// The simple algorithm looks at every op in every cycle. It retires the oldest
// ops that have completed, issues the best ready op for as long as one finds
// its units free, and dispatches new ops while there is room for them.
//
// This one gives the same result but looks at an op only when it changes:
//
//   waiting   A producer has not issued. The op is on that producer's edges.
//   pending   All have issued, so `ready_at` is final. It is in the wheel.
//   ready     It is in the ready queue, with the other ops of its plan.
//   issued    `done_at` is known, so completion needs no event.
//
// Cycles in which nothing can change are skipped, and nothing is allocated.

#ifndef MCA_SIM_OUT_OF_ORDER_CORE_H_
#define MCA_SIM_OUT_OF_ORDER_CORE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "mca/builder/block.h"
#include "mca/builder/resource_plan.h"
#include "mca/model/bits.h"
#include "mca/model/processor_model.h"
#include "mca/model/rules.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"
#include "mca/sim/dispatch_group.h"
#include "mca/sim/events.h"
#include "mca/sim/execution_units.h"
#include "mca/sim/fetch_pacer.h"
#include "mca/sim/load_store_unit.h"
#include "mca/sim/micro_op_queue.h"
#include "mca/sim/op_window.h"
#include "mca/sim/port_binder.h"
#include "mca/sim/ready_queue.h"
#include "mca/sim/register_files.h"
#include "mca/sim/rename_table.h"
#include "mca/sim/scheduler_buffers.h"
#include "mca/sim/timing_wheel.h"

namespace mca {

template <typename Observers>
class OutOfOrderCore {
 public:
  // Runs the block's ops in a circle, `length` in all.
  OutOfOrderCore(const Block& block, Sequence length, Observers observers)
      : block_(block),
        observers_(observers),
        end_(length),
        next_desc_(block.ops.data()),
        retire_width_(block.model->retire_width != 0
                          ? block.model->retire_width
                          : std::numeric_limits<int>::max()),
        favours_producers_(block.model->rules.issue_order ==
                           IssueOrder::kOldestLessConsumers),
        group_(block.model->dispatch_width),
        window_(block.model->reorder_buffer_size,
                block.max_ops_in_flight + HistoryFor(block)),
        edges_(static_cast<size_t>(block.max_ops_in_flight) *
               (block.max_producers + kMaxMemoryEdges)),
        ready_(block.plans),
        renames_(block),
        registers_(*block.model),
        memory_(*block.model, block.max_ops_in_flight),
        queue_(*block.model, block.ops),
        pacer_(block.fetch_slack),
        buffers_(*block.layout),
        units_(*block.layout, block.chosen_groups) {}

  // kNever once nothing can happen any more.
  Cycle now() const { return now_; }
  bool is_finished() const { return window_.oldest() == end_; }
  Sequence oldest() const { return window_.oldest(); }
  Sequence dispatched() const { return window_.next(); }
  // The ops that are yet to be touched.
  Sequence untouched() const {
    return end_ - std::max(window_.next(), queue_.next());
  }
  void Shorten(Sequence ops) { end_ -= ops; }

  // Runs whole cycles until `count` ops have been dispatched, or to the end.
  [[gnu::noinline]] void RunUntil(Sequence count) {
    while (window_.next() < count && !is_finished() && now_ != kNever) Step();
  }

  void AddTo(StateKey& key) const;

  void AddTo(Fingerprint& fingerprint) const {
    fingerprint.Add((next_desc_ - block_.ops.data()) |
                    (window_.next() - window_.oldest()) << 32);
    fingerprint.Add(pending_.Upcoming(now_));
    int64_t heads = 0;
    for (const ReadyQueue::List* list : ready_.active()) {
      heads +=
          list->head->priority - ReadyQueue::InitialPriority(window_.next());
    }
    fingerprint.Add(heads);
    units_.AddTo(fingerprint);
  }

 private:
  static constexpr int kMaxMemoryEdges = 3;
  // The latency of an edge from a memory group that only has to issue.
  static constexpr int32_t kOrderOnly = -1;

  // A late read can be delayed by a producer that has already retired.
  static int HistoryFor(const Block& block) {
    if (block.max_read_delay == 0) return 0;
    const int entries = block.model->reorder_buffer_size;
    const int ops_per_slot = (block.max_ops_in_flight + entries - 1) / entries;
    return (block.max_read_delay + 1) * ops_per_slot *
           std::min(block.model->dispatch_width, entries);
  }

  // Stages run back to front, so that room freed in a cycle can be used in it.
  void Step() {
    observers_.Notify(event::CycleBegan{now_});
    is_busy_next_cycle_ = false;
    Retire();
    ReleaseUnits();
    ReportArrivals();
    WakeConsumers();
    Issue();
    Dispatch();
    EndCycles(now_, 1);
    SkipIdleCycles();
  }

  event::Op About(const InFlightOp& op) const {
    return {window_.SequenceOf(op), *op.desc, now_};
  }

  void Retire() {
    for (int left = retire_width_; left != 0 && !window_.empty();) {
      const InFlightOp& op = window_[window_.oldest()];
      if (op.done_at >= now_) break;
      left -= op.desc->reorder_entries != 0 ? 1 : 0;
      if (!op.is_eliminated) registers_.Free(op.desc->registers_taken);
      memory_.FreeEntries(*op.desc);
      observers_.Notify(
          event::Retired{{window_.oldest(), *op.desc, now_}, op.is_eliminated});
      window_.RemoveOldest();
    }
  }

  void ReleaseUnits() {
    const ExecutionUnits::Released released = units_.Release(now_);
    buffers_.NoteFreed(released.resources);
    observers_.Notify(event::UnitsFreed{released.units});
  }

  // The engine itself needs no event for a completion, or for the input of an
  // op that was woken early.
  void ReportArrivals() {
    if (!observers_.template Want<event::Executed>()) return;
    for (Sequence i = window_.oldest(); i < window_.next(); ++i) {
      const InFlightOp& op = window_[i];
      if (op.done_at == now_) observers_.Notify(event::Executed{About(op)});
      if (op.is_in_ready_queue && op.ready_at == now_) {
        observers_.Notify(event::BecameReady{About(op)});
      }
    }
  }

  void WakeConsumers() {
    pending_.TakeReady(now_, [this](InFlightOp& op) { MakeReady(op); });
  }

  void MakeReady(InFlightOp& op) {
    observers_.Notify(event::BecameReady{About(op)});
    ready_.Insert(op);
  }

  void Issue() {
    ready_.Drain(
        [this](const ResourcePlan& plan) { return units_.Blockers(plan) == 0; },
        [this](InFlightOp& op, const ResourcePlan& plan) {
          if (op.ready_at > now_) [[unlikely]]
            return WastePick(op, plan);
          IssueOp(op, plan);
        });
    observers_.Notify(event::IssueEnded{{window_, pending_, ready_, units_}});
  }

  // The op was woken early, and its input is not there yet.
  void WastePick(InFlightOp& op, const ResourcePlan& plan) {
    units_.TakeForACycle(plan, now_);
    pending_.Insert(op, now_);
  }

  void IssueOp(InFlightOp& op, const ResourcePlan& plan) {
    const InstrDesc& desc = *op.desc;
    op.done_at = now_ + desc.latency;
    buffers_.Release(desc.buffers);
    if (!desc.bindings.empty()) binder_.NoteIssued(op.bound_resource);
    observers_.Notify(
        event::Issued{About(op), op.ready_at, op.done_at, op.plan_index, true});
    units_.Take(plan, now_, [&](int unit, uint32_t cycles) {
      observers_.Notify(event::UnitTaken{About(op), unit, cycles});
    });
    if (desc.latency == 0) observers_.Notify(event::Executed{About(op)});
    edges_.Drain(op.consumers, [&](const Edge& edge) {
      observers_.Notify(event::InputKnown{About(*edge.consumer), edge.input,
                                          desc.instruction, edge.reg,
                                          edge.latency, edge.advance});
      NoteProducerIssued(*edge.consumer, now_ + std::max(edge.latency, 0),
                         desc.wakes_early);
    });
    if (desc.is_grouped) IssueAccess(op);
  }

  void IssueAccess(const InFlightOp& op) {
    LoadStoreUnit::Group& group = memory_.at(op.memory_group);
    if (!LoadStoreUnit::NoteIssued(group, *op.desc, op.done_at)) return;
    edges_.Drain(group.consumers, [&](const Edge& edge) {
      const Cycle ready_at = edge.latency == kOrderOnly ? now_ : group.done_at;
      observers_.Notify(event::MemoryOrderKnown{
          About(*edge.consumer), group.slowest, ready_at - now_, false});
      NoteProducerIssued(*edge.consumer, ready_at, false);
    });
  }

  void NoteProducerIssued(InFlightOp& consumer, Cycle ready_at,
                          bool wakes_early) {
    consumer.ready_at = std::max(consumer.ready_at, ready_at);
    if (--consumer.unissued_producers != 0) return;
    observers_.Notify(event::BecamePending{About(consumer)});
    if (wakes_early && consumer.desc->is_woken_early &&
        consumer.ready_at == now_ + 1) {
      ready_.Insert(consumer);
      is_busy_next_cycle_ = true;
    } else if (consumer.ready_at > now_) {
      pending_.Insert(consumer, now_);
    } else {
      MakeReady(consumer);
    }
  }

  void Dispatch() {
    stalls_ = 0;
    registers_.BeginCycle(now_);
    if (const int carried = group_.BeginCycle(); carried != 0) {
      const InstrDesc& desc = *window_[window_.next() - 1].desc;
      observers_.Notify(
          event::CarriedOver{{window_.next() - 1, desc, now_}, carried});
    }
    Sequence available = end_;
    if (queue_.exists()) {
      is_busy_next_cycle_ |= queue_.Fill(end_);
      available = queue_.next();
    }
    while (window_.next() < available) {
      const InstrDesc& desc = *next_desc_;
      if (!group_.Fits(desc) || !registers_.CanRename(desc) ||
          (desc.fetch_ticks != 0 && !pacer_.HasFetched(desc, now_))) {
        is_busy_next_cycle_ = true;
        break;
      }
      stalls_ = FindStalls(desc);
      if (stalls_ != 0) break;
      DispatchOp(desc);
      if (++next_desc_ == block_.ops.data() + block_.ops.size()) {
        next_desc_ = block_.ops.data();
      }
    }
    is_busy_next_cycle_ |= group_.carry_over() != 0;
  }

  Stalls FindStalls(const InstrDesc& desc) {
    Stalls stalls = buffers_.Check(desc.buffers);
    if (stalls == 0) stalls = memory_.Check(desc);
    lacks_entries_ = stalls != 0;
    if (!window_.HasRoom(desc)) stalls |= StallBit(Stall::kReorderBuffer);
    if (!registers_.HasRoom(desc.registers_needed)) {
      stalls |= StallBit(Stall::kRegisters);
    }
    return stalls;
  }

  void DispatchOp(const InstrDesc& desc) {
    if (queue_.exists()) {
      queue_.Remove(desc);
      is_busy_next_cycle_ = true;
    }
    if (desc.fetch_ticks != 0) pacer_.Take(desc, now_);
    group_.Add(desc);
    registers_.NoteRenamed(desc);
    const Sequence sequence = window_.next();
    InFlightOp& op = window_.Append(desc);
    op.ready_at = now_;
    op.done_at = kNever;
    op.priority = ReadyQueue::InitialPriority(sequence);
    op.consumers = nullptr;
    op.unissued_producers = 0;
    op.is_in_ready_queue = false;
    const MoveOutcome move = desc.move != nullptr
                                 ? renames_.TryEliminate(*desc.move, registers_)
                                 : MoveOutcome();
    op.is_eliminated = move.is_eliminated;
    const event::Op about = {sequence, desc, now_};
    observers_.Notify(event::Dispatched{about, desc.dispatch_slots, move});
    if (move.is_eliminated) {
      op.done_at = now_;
      observers_.Notify(event::BecamePending{about});
      observers_.Notify(event::BecameReady{about});
      observers_.Notify(
          event::Issued{about, now_, now_, desc.plan_index, false});
      observers_.Notify(event::Executed{about});
      return;
    }
    op.plan_index = desc.plan_index;
    if (!desc.bindings.empty()) {
      const Binding& binding = binder_.Bind(desc.bindings);
      op.plan_index = binding.plan_index;
      op.bound_resource = binding.resource;
    }
    LinkInputs(op);
    renames_.Write(desc, sequence);
    registers_.Take(desc.registers_taken);
    memory_.TakeEntries(desc);
    if (desc.is_grouped) LinkAccess(op);
    buffers_.Reserve(desc.buffers);
    observers_.Notify(event::Queued{about});
    Schedule(op);
    observers_.Notify(event::Admitted{about});
  }

  void LinkInputs(InFlightOp& op) {
    uint16_t index = 0;
    for (const InputDesc& input : op.desc->inputs) {
      renames_.ForEachProducer(input, [&](RenameTable::Producer write) {
        LinkInput(op, index, write, input.advances[write.output->write_class]);
      });
      ++index;
    }
  }

  void LinkInput(InFlightOp& op, uint16_t index, RenameTable::Producer write,
                 int advance) {
    const bool is_retired = write.stamp < window_.oldest();
    if (is_retired && (advance >= 0 || !window_.Remembers(write.stamp))) return;
    const OutputDesc& output = *write.output;
    InFlightOp& producer = window_[write.stamp];
    if (producer.done_at == kNever) {
      edges_.Push(producer.consumers, {.consumer = &op,
                                       .latency = output.latency - advance,
                                       .advance = advance,
                                       .input = index,
                                       .reg = output.reg});
      ++op.unissued_producers;
      if (favours_producers_) ready_.NoteConsumer(producer);
      return;
    }
    const Cycle delay =
        RemainingDelay(output, producer.done_at - now_, is_retired, advance);
    op.ready_at = std::max(op.ready_at, now_ + delay);
    observers_.Notify(event::InputKnown{About(op), index,
                                        producer.desc->instruction, output.reg,
                                        delay, advance});
  }

  void LinkAccess(InFlightOp& op) {
    const auto [slot, has_joined] = memory_.Place(*op.desc, now_);
    op.memory_group = slot;
    observers_.Notify(event::PlacedInMemoryGroup{About(op), has_joined});
    for (const auto [id, must_complete] : memory_.at(slot).predecessors()) {
      if (has_joined && memory_.IfUnfinished(id, now_) == 0) continue;
      LoadStoreUnit::Group& group = memory_.at(id);
      if (group.unissued != 0) {
        edges_.Push(
            group.consumers,
            {.consumer = &op, .latency = must_complete ? 0 : kOrderOnly});
        ++op.unissued_producers;
      } else if (must_complete) {
        op.ready_at = std::max(op.ready_at, group.done_at);
        observers_.Notify(event::MemoryOrderKnown{About(op), group.slowest,
                                                  group.done_at - now_, true});
      }
    }
  }

  void Schedule(InFlightOp& op) {
    if (op.unissued_producers != 0) return;
    observers_.Notify(event::BecamePending{About(op)});
    if (op.ready_at > now_) {
      pending_.Insert(op, now_);
      return;
    }
    const InstrDesc& desc = *op.desc;
    if (desc.is_zero_latency ||
        (desc.must_issue_immediately &&
         units_.Blockers(*block_.plans[op.plan_index]) == 0)) {
      observers_.Notify(event::BecameReady{About(op)});
      IssueOp(op, *block_.plans[op.plan_index]);
      return;
    }
    MakeReady(op);
    is_busy_next_cycle_ = true;
  }

  void EndCycles(Cycle first, Cycle count) {
    if (stalls_ != 0) {
      observers_.Notify(
          event::Stalled{{window_.next(), *next_desc_, first}, stalls_, count});
    }
    observers_.Notify(event::SchedulerSettled{
        {first, count}, {window_, pending_, ready_, units_}, lacks_entries_});
    observers_.Notify(event::CyclesEnded{first, count});
  }

  Cycle NextBusyCycle() const {
    if (is_busy_next_cycle_ || window_.empty()) return now_ + 1;
    const Cycle retirement = window_[window_.oldest()].done_at + 1;
    Cycle next = std::min(pending_.NextReady(now_), retirement);
    if (!ready_.empty() || buffers_.has_claims() ||
        observers_.template Want<event::SchedulerSettled>()) {
      next = std::min(next, units_.NextRelease(now_));
    }
    return std::max(next, now_ + 1);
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

  void AddEdgesTo(StateKey& key, const Edge* edge) const {
    for (; edge != nullptr; edge = edge->next) {
      key.AddSequence(window_.SequenceOf(*edge->consumer));
      key.Add(uint64_t{edge->input} << 48 | uint64_t{edge->reg} << 32 |
              static_cast<uint32_t>(edge->latency));
    }
    key.Add(0);
  }

  const Block& block_;
  Observers observers_;
  Cycle now_ = 0;
  Sequence end_;
  const InstrDesc* next_desc_;
  int retire_width_;
  bool favours_producers_;
  bool is_busy_next_cycle_ = false;
  bool lacks_entries_ = false;
  Stalls stalls_ = 0;

  DispatchGroup group_;
  OpWindow window_;
  EdgePool edges_;
  ReadyQueue ready_;
  RenameTable renames_;
  RegisterFiles registers_;
  LoadStoreUnit memory_;
  MicroOpQueue queue_;
  FetchPacer pacer_;
  PortBinder binder_;
  TimingWheel pending_;
  SchedulerBuffers buffers_;
  ExecutionUnits units_;
};

// Free registers and queue entries follow from the ops in flight, and so do
// their priorities and what the wheel and the ready queue hold.
template <typename Observers>
void OutOfOrderCore<Observers>::AddTo(StateKey& key) const {
  key.AddPointer(next_desc_);
  if (block_.fetch_slack != 0) pacer_.AddTo(key);
  key.AddSequence(window_.oldest());
  key.Add(group_.carry_over());
  key.Add(static_cast<uint64_t>(lacks_entries_));
  if (queue_.exists()) key.AddSequence(queue_.next());
  const int memory = block_.max_read_delay + 1;
  for (Sequence i = window_.oldest(); i < window_.next(); ++i) {
    const InFlightOp& op = window_[i];
    key.AddTime(op.done_at, memory);
    if (op.done_at != kNever) {
      key.Add(static_cast<uint64_t>(op.is_eliminated));
      continue;
    }
    key.AddTime(op.ready_at, 1);
    key.Add(op.unissued_producers | uint64_t{op.plan_index} << 32);
    AddEdgesTo(key, op.consumers);
    if (op.desc->is_grouped) memory_.AddSlotTo(key, op.memory_group);
  }
  renames_.AddTo(key, [&](const RenameTable::Producer& write) {
    const bool matters =
        write.stamp >= window_.oldest() ||
        (block_.max_read_delay != 0 && window_.Remembers(write.stamp) &&
         window_[write.stamp].done_at + memory > now_);
    key.AddSequence(matters ? write.stamp : window_.next());
    if (matters) key.AddTime(window_[write.stamp].done_at, memory);
    return matters;
  });
  registers_.AddTo(key);
  memory_.AddTo(key);
  buffers_.AddTo(key);
  units_.AddTo(key);
}

}  // namespace mca

#endif  // MCA_SIM_OUT_OF_ORDER_CORE_H_
