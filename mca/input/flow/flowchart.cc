// Most functions need only a sweep. The others are then explored from their
// start, which finds tables and constants; where those lie among the code, and
// have misled the sweep, it is done again around them.

#include "mca/input/flow/flowchart.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "mca/input/flow/evaluator.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/jump_tables.h"
#include "mca/input/flow/step.h"
#include "mca/input/flow/sweep.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

constexpr uint32_t kNone = Step::kNone;
constexpr int kMostSweeps = 8;

// Visits each step once, after the one that becomes its parent.
class Walk {
 public:
  explicit Walk(Flowchart& chart)
      : steps_(chart.steps),
        is_seen_(steps_.size()),
        is_target_(steps_.size()) {
    for (const Step& step : steps_) {
      if (step.transfer.flow == Flow::kJump && step.target != kNone)
        is_target_[step.target] = true;
    }
  }

  bool is_seen(uint32_t index) const { return is_seen_[index]; }

  void Reach(uint32_t index, uint32_t parent) {
    if (index >= steps_.size() || is_seen_[index]) return;
    is_seen_[index] = true;
    steps_[index].parent = parent;
    pending_.push_back(index);
  }

  // kNone once all that has been reached is visited.
  uint32_t Next() {
    while (pending_.empty() && !doubtful_.empty()) {
      Reach(doubtful_.back() + 1, doubtful_.back());
      doubtful_.pop_back();
    }
    if (pending_.empty()) return kNone;
    const uint32_t index = pending_.front();
    pending_.pop_front();
    const Step& step = steps_[index];
    if (step.transfer.flow == Flow::kJump) Reach(step.target, index);
    // A call before another block may not return, so other ways come first.
    if (step.transfer.flow == Flow::kCall && IsBeforeTarget(index)) {
      doubtful_.push_back(index);
    } else if (step.transfer.falls_through()) {
      Reach(index + 1, index);
    }
    return index;
  }

  // The next code that nothing has reached, or kNone.
  uint32_t NextRoot() {
    for (; root_ < steps_.size(); ++root_) {
      if (!is_seen_[root_] && steps_[root_].content == Content::kCode)
        return root_;
    }
    return kNone;
  }

 private:
  bool IsBeforeTarget(uint32_t index) const {
    return index + 1 < steps_.size() &&
           (is_target_[index + 1] ||
            steps_[index + 1].content == Content::kPadding);
  }

  std::vector<Step>& steps_;
  std::vector<bool> is_seen_;
  std::vector<bool> is_target_;
  std::deque<uint32_t> pending_;
  std::vector<uint32_t> doubtful_;
  uint32_t root_ = 0;
};

class Explorer {
 public:
  Explorer(const Image& image, const Function& function, Fetcher& fetcher,
           Sweep& sweep, Landmarks& landmarks)
      : image_(image),
        function_(function),
        sweep_(sweep),
        chart_(sweep.chart),
        steps_(sweep.chart.steps),
        landmarks_(landmarks),
        walk_(sweep.chart),
        evaluator_(image, fetcher, steps_),
        alignment_(
            fetcher.decoder.isa().spelling().words().shortest_instruction) {}

  // Returns whether the sweep was right.
  bool Run() {
    Explore(0);
    for (uint32_t root; (root = walk_.NextRoot()) != kNone;) {
      orphans_.push_back(root);
      Explore(root);
    }
    FindHiddenStarts();
    for (const auto& [key, jump] : tables_) Link(jump, key.first);
    GuessTheRest();
    return is_settled_;
  }

 private:
  struct TableJump {
    Value destination;
    uint32_t table = 0;
  };

  struct Unresolved {
    uint32_t step = 0;
    bool is_orphaned = false;
  };

  void Explore(uint32_t root) {
    walk_.Reach(root, kNone);
    std::vector<uint32_t> jumps;
    do {
      for (uint32_t index; (index = walk_.Next()) != kNone;) {
        if (steps_[index].transfer.flow == Flow::kComputedJump)
          jumps.push_back(index);
        Visit(index, root == 0);
      }
      for (const uint32_t jump : jumps) Resolve(jump, root != 0);
    } while (!std::exchange(jumps, {}).empty());
  }

  void Visit(uint32_t index, bool is_from_start) {
    if (steps_[index].content == Content::kInvalid && is_from_start) {
      // What follows a call that does not return can be anything.
      uint32_t before = steps_[index].parent;
      while (before != kNone && steps_[before].content == Content::kPadding &&
             steps_[before].transfer.flow == Flow::kNext) {
        before = steps_[before].parent;
      }
      chart_.runs_into_invalid_bytes |=
          !function_.is_leftover &&
          (before == kNone || steps_[before].transfer.flow != Flow::kCall);
    }
    const auto literal =
        std::ranges::lower_bound(sweep_.literals, index, {},
                                 [](const auto& each) { return each.first; });
    if (literal != sweep_.literals.end() && literal->first == index &&
        steps_[index].is_instruction()) {
      const auto [location, bytes] = literal->second;
      MarkData(location, location + bytes);
    }
  }

  void MarkData(Location begin, Location end) {
    bool was_code = false;
    for (uint32_t i = chart_.StepAround(begin);
         i < steps_.size() && steps_[i].location < end; ++i) {
      was_code |= steps_[i].content != Content::kData;
      steps_[i].content = Content::kData;
      steps_[i].transfer = {Flow::kStop};
      steps_[i].target = kNone;
    }
    if (!was_code) return;
    Location& known_end = landmarks_.data[begin];
    is_settled_ &= known_end >= end;
    known_end = std::max(known_end, end);
  }

  // A jump from real code into the middle of a step shows the sweep wrong,
  // unless that step runs too: some code jumps over a prefix.
  void FindHiddenStarts() {
    for (const auto& [jump, target] : sweep_.strays) {
      const uint32_t covering = chart_.StepAround(target);
      if (steps_[jump].is_instruction() &&
          steps_[covering].parent != covering - 1 &&
          (steps_[jump].parent != kNone || jump == 0)) {
        is_settled_ &= !landmarks_.starts.insert(target).second;
      }
    }
  }

  void Resolve(uint32_t index, bool is_orphaned) {
    Step& step = steps_[index];
    if (step.transfer.flow != Flow::kComputedJump) return;
    const Value destination = evaluator_.DestinationOf(CauseOf(steps_, index));
    // It is a call of another function.
    if (function_.is_stubs || (destination.is_global && !destination.entry) ||
        (destination.is_constant() &&
         !function_.Contains(destination.constant))) {
      return;
    }
    const bool is_row = !destination.entry && destination.stride > 0 &&
                        function_.Contains(destination.constant);
    if (is_row || (destination.entry && !destination.is_open)) {
      const Location start =
          is_row ? destination.constant : destination.entry->table;
      const auto [entry, is_new] = tables_.try_emplace(
          {start, destination.constant},
          TableJump{destination, static_cast<uint32_t>(chart_.tables.size())});
      if (is_new) {
        chart_.tables.emplace_back();
        Link(entry->second, start);
        for (const uint32_t each : chart_.tables.back().cases)
          walk_.Reach(each, index);
      }
      if (!chart_.tables[entry->second.table].cases.empty()) {
        step.target = entry->second.table;
        return;
      }
    }
    // Leftover bytes hold several functions, whose starts would pass for cases.
    if ((!function_.is_leftover || destination.entry) &&
        !evaluator_.FollowsEpilogue(index))
      unresolved_.push_back({index, is_orphaned});
  }

  // A table ends where the next starts, which may be found only later.
  void Link(const TableJump& jump, Location start) {
    const auto next = tables_.lower_bound({start + 1, 0});
    const Cases cases =
        jump.destination.entry
            ? ReadJumpTable(
                  jump.destination, image_, function_, chart_,
                  next != tables_.end() ? next->first.first : UINT64_MAX)
            : ReadRowOfJumps(jump.destination, chart_);
    if (jump.destination.entry && function_.Contains(start) &&
        !cases.targets.empty())
      MarkData(start, llvm::alignTo(cases.table_end, alignment_));
    std::vector<uint32_t>& steps = chart_.tables[jump.table].cases;
    steps.clear();
    for (const Location target : cases.targets) {
      if (const uint32_t step = chart_.StepAt(target); step != kNone) {
        steps.push_back(step);
      } else {
        is_settled_ &= !landmarks_.starts.insert(target).second;
      }
    }
    std::ranges::sort(steps);
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
  }

  // Code that nothing reaches is taken for the cases of the last such jump
  // before it. In a threaded interpreter the cases end in jumps themselves, and
  // each can go to any.
  void GuessTheRest() {
    std::erase_if(orphans_, [&](uint32_t root) {
      return !steps_[root].is_instruction();
    });
    std::erase_if(unresolved_, [&](const Unresolved& jump) {
      return steps_[jump.step].transfer.flow != Flow::kComputedJump;
    });
    if (orphans_.empty() || unresolved_.empty()) return;
    std::ranges::sort(unresolved_, {}, &Unresolved::step);
    const bool is_threaded =
        std::ranges::count(unresolved_, true, &Unresolved::is_orphaned) >= 2;
    auto first = orphans_.begin();
    for (size_t i = 0; i < unresolved_.size(); ++i) {
      const auto end =
          is_threaded || i + 1 == unresolved_.size()
              ? orphans_.end()
              : std::ranges::upper_bound(orphans_, unresolved_[i + 1].step);
      if (first != end)
        chart_.tables.push_back({{first, end}, /*is_guessed=*/true});
      if (first != end || is_threaded)
        steps_[unresolved_[i].step].target = chart_.tables.size() - 1;
      first = end;
    }
  }

  const Image& image_;
  const Function& function_;
  Sweep& sweep_;
  Flowchart& chart_;
  std::vector<Step>& steps_;
  Landmarks& landmarks_;
  Walk walk_;
  Evaluator evaluator_;
  uint64_t alignment_;  // Of instructions.
  // By where they start, and what their entries are added to.
  std::map<std::pair<Location, uint64_t>, TableJump> tables_;
  std::vector<Unresolved> unresolved_;
  std::vector<uint32_t> orphans_;
  bool is_settled_ = true;
};

}  // namespace

Flowchart ChartFunction(const Image& image, const Function& function,
                        Fetcher& fetcher) {
  Landmarks landmarks;
  for (int count = 1;; ++count) {
    Sweep sweep = SweepFunction(image, function, landmarks, fetcher);
    if (sweep.is_plain ||
        Explorer(image, function, fetcher, sweep, landmarks).Run() ||
        count == kMostSweeps) {
      return std::move(sweep.chart);
    }
  }
}

void FindParents(Flowchart& chart) {
  if (std::ranges::any_of(
          chart.steps, [](const Step& step) { return step.parent != kNone; }))
    return;
  Walk walk(chart);
  for (uint32_t root = 0; root != kNone; root = walk.NextRoot()) {
    walk.Reach(root, kNone);
    while (walk.Next() != kNone) {
    }
  }
}

}  // namespace mca
