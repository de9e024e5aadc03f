// A loop is found from a depth-first search of the control-flow graph. An edge
// to a block that is still being searched is a back edge, and that block is a
// header. Its loop is those of its descendants that reach such an edge. Headers
// are taken deepest first, so a loop is innermost unless it runs into a block
// that an earlier one claimed. Each block is claimed once, so the time is
// linear, and a loop with several entries needs no special care. Where outer
// loops are asked for, each claims the blocks of its inner ones anew.
//
// A table is a block without instructions, so that many jumps through one table
// need an edge each, and not one for each case.

#include "mca/input/flow/paths.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/input/input_options.h"
#include "mca/isa/control_flow.h"

namespace mca {
namespace {

constexpr uint32_t kNone = Step::kNone;

std::vector<Range> SplitIntoBlocks(const Flowchart& chart) {
  const std::vector<Step>& steps = chart.steps;
  std::vector<bool> is_start(steps.size() + 1);
  for (uint32_t i = 0; i < steps.size(); ++i) {
    if (!steps[i].is_instruction() && steps[i].content != Content::kOmitted)
      is_start[i] = true;
    if (steps[i].transfer.is_straight()) continue;
    is_start[i + 1] = true;
    if (steps[i].transfer.flow == Flow::kJump && steps[i].target != kNone)
      is_start[steps[i].target] = true;
  }
  for (const Flowchart::Table& table : chart.tables) {
    for (const uint32_t step : table.cases) is_start[step] = true;
  }
  std::vector<Range> blocks;
  for (uint32_t i = 0; i < steps.size(); ++i) {
    if (i == 0 || is_start[i]) blocks.push_back({i, i});
    ++blocks.back().end;
  }
  return blocks;
}

class LoopFinder {
 public:
  LoopFinder(const Flowchart& chart, bool finds_outer)
      : chart_(chart),
        most_levels_(finds_outer ? kMostLoopLevels : 0),
        ranges_(SplitIntoBlocks(chart)),
        blocks_(ranges_.size() + chart.tables.size()) {
    for (uint32_t i = 0; i < ranges_.size(); ++i) {
      const auto [begin, end] = ranges_[i];
      const Step& last = chart.steps[end - 1];
      for (uint32_t step = begin; step < end; ++step)
        blocks_[i].calls += IsCall(step) ? 1 : 0;
      if (last.transfer.falls_through() && i + 1 < ranges_.size())
        Link(i, i + 1);
      if (last.target == kNone) continue;
      Link(i, last.transfer.flow == Flow::kJump ? BlockAt(last.target)
                                                : ranges_.size() + last.target);
    }
    for (uint32_t i = 0; i < chart.tables.size(); ++i) {
      for (const uint32_t step : chart.tables[i].cases)
        Link(ranges_.size() + i, BlockAt(step));
    }
  }

  Loops Find() && {
    // Exceptions reach blocks that no branch does.
    for (uint32_t root = 0; root < ranges_.size(); ++root) {
      if (blocks_[root].first == kNone) Search(root);
    }
    for (size_t i = order_.size(); i-- > 0;) {
      const int level = ClaimLoop(order_[i]);
      if (body_.empty()) continue;
      if (level > most_levels_) {
        loops_.has_unlisted_levels = most_levels_ != 0;
        continue;
      }
      loops_.paths.push_back(LikelyPath(order_[i]));
      loops_.paths.back().is_outer = level != 0;
    }
    std::ranges::sort(loops_.paths, {}, [](const Path& loop) {
      return std::pair(loop.ranges.front().begin, loop.ranges.back().end);
    });
    for (uint32_t i = 0; i < ranges_.size(); ++i) {
      if (blocks_[i].calls == 0 || blocks_[i].header == kNone) continue;
      for (uint32_t step = ranges_[i].begin; step < ranges_[i].end; ++step) {
        if (IsCall(step)) loops_.calls.push_back(step);
      }
    }
    return std::move(loops_);
  }

 private:
  struct Block {
    // The next comes before the one that a branch takes.
    absl::InlinedVector<uint32_t, 2> successors;
    absl::InlinedVector<uint32_t, 4> predecessors;
    uint32_t searched = 0;  // Of its successors.
    // Its place in the search's order, and that of its last descendant.
    uint32_t first = kNone;
    uint32_t last = kNone;
    uint32_t header = kNone;  // Of the loop that claimed it.
    int level = 0;        // Of a header: how many loops nest within its own.
    uint32_t finish = 0;  // Its place in the order in which searches end.
    uint32_t calls = 0;
    // The fewest on a way from its start to the header, if there is one.
    uint32_t calls_ahead = kNone;
  };

  bool IsCall(uint32_t step) const {
    return chart_.steps[step].transfer.flow == Flow::kCall;
  }
  bool IsTable(uint32_t block) const { return block >= ranges_.size(); }

  uint32_t BlockAt(uint32_t step) const {
    return std::ranges::lower_bound(ranges_, step, {}, &Range::begin) -
           ranges_.begin();
  }

  void Link(uint32_t from, uint32_t to) {
    blocks_[from].successors.push_back(to);
    blocks_[to].predecessors.push_back(from);
  }

  void Search(uint32_t root) {
    const auto enter = [&](uint32_t block) {
      blocks_[block].first = order_.size();
      order_.push_back(block);
      pending_.push_back(block);
    };
    for (enter(root); !pending_.empty();) {
      Block& block = blocks_[pending_.back()];
      if (block.searched < block.successors.size()) {
        const uint32_t next = block.successors[block.searched++];
        if (blocks_[next].first == kNone) enter(next);
      } else {
        block.last = order_.size() - 1;
        block.finish = finished_++;
        pending_.pop_back();
      }
    }
  }

  // Leaves the blocks of the loop, if `header` has one, in `body_`. Returns its
  // level. The body of one that is too high to be listed is not complete.
  int ClaimLoop(uint32_t header) {
    Block& head = blocks_[header];
    int level = 0;
    body_.clear();
    for (pending_ = {header}; !pending_.empty();) {
      const Block& block = blocks_[pending_.back()];
      pending_.pop_back();
      for (const uint32_t index : block.predecessors) {
        Block& from = blocks_[index];
        if (from.first < head.first || from.first > head.last ||
            from.header == header) {
          continue;
        }
        if (from.header != kNone) {
          level = std::max(level, blocks_[from.header].level + 1);
          if (level > most_levels_) continue;
        }
        from.header = header;
        body_.push_back(index);
        if (index != header) pending_.push_back(index);
      }
    }
    if (level != 0) head.header = header;
    loops_.has_unlisted_levels |= most_levels_ != 0 && level > most_levels_;
    return head.level = level;
  }

  // kNone for an edge that leaves the loop, or goes round an inner one.
  uint32_t CallsAlong(const Block& from, uint32_t to) const {
    if (to == from.header) return 0;
    const bool is_onward =
        blocks_[to].header == from.header && blocks_[to].finish < from.finish;
    return is_onward ? blocks_[to].calls_ahead : kNone;
  }

  // A call that can be avoided is usually for the rare case. Beyond that,
  // compilers lay code out so that forward branches are seldom taken, and
  // backward ones usually. A switch goes through its table, to its first case.
  // Returns a position among the block's successors.
  size_t Choose(uint32_t at) const {
    const Block& block = blocks_[at];
    size_t best = 0;
    for (size_t i = 1; i < block.successors.size(); ++i) {
      const uint32_t to = block.successors[i];
      const uint32_t calls = CallsAlong(block, to);
      const uint32_t least = CallsAlong(block, block.successors[best]);
      if (calls != least ? calls < least
                         : !IsTable(at) && (to <= at || IsTable(to)))
        best = i;
    }
    return best;
  }

  Path LikelyPath(uint32_t header) {
    std::ranges::sort(body_, {},
                      [&](uint32_t index) { return blocks_[index].finish; });
    for (const uint32_t index : body_) {
      Block& block = blocks_[index];
      const uint32_t calls = CallsAlong(block, block.successors[Choose(index)]);
      block.calls_ahead = calls == kNone ? kNone : calls + block.calls;
    }
    std::vector<std::pair<uint32_t, size_t>> visits;  // With the successor.
    uint32_t at = header;
    do {
      at = blocks_[at].successors[visits.emplace_back(at, Choose(at)).second];
    } while (at != header);
    if (IsTable(header)) std::ranges::rotate(visits, visits.begin() + 1);

    Path path = {.kind = RegionKind::kLoops};
    NoteChoices(visits, path);
    path.guessed_jump = GuessedJump(header);
    // From its lowest address, the path ends in the branch back to there.
    std::ranges::rotate(visits, std::ranges::min_element(visits));
    bool has_jumped = true;
    for (const auto& [block, successor] : visits) {
      if (IsTable(block)) continue;
      if (has_jumped) path.ranges.push_back(ranges_[block]);
      path.ranges.back().end = ranges_[block].end;
      has_jumped =
          successor != 0 ||
          !chart_.steps[ranges_[block].end - 1].transfer.falls_through();
    }
    return path;
  }

  std::optional<uint32_t> GuessedJump(uint32_t header) const {
    for (const uint32_t at : body_) {
      if (!IsTable(at) || !chart_.tables[at - ranges_.size()].is_guessed)
        continue;
      for (const uint32_t from : blocks_[at].predecessors) {
        if (blocks_[from].header == header) return ranges_[from].end - 1;
      }
    }
    return std::nullopt;
  }

  void NoteChoices(std::span<const std::pair<uint32_t, size_t>> visits,
                   Path& path) const {
    uint32_t step = 0;
    for (const auto& [at, successor] : visits) {
      const Block& block = blocks_[at];
      if (!IsTable(at)) step = ranges_[at].end - 1;
      if (std::ranges::count_if(block.successors, [&](uint32_t to) {
            return CallsAlong(block, to) != kNone;
          }) < 2) {
        continue;
      }
      path.choices.push_back(
          {step, successor != 0,
           IsTable(at) ? ranges_[block.successors[successor]].begin : kNone});
    }
  }

  const Flowchart& chart_;
  int most_levels_;
  std::vector<Range> ranges_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> order_;
  std::vector<uint32_t> pending_;
  std::vector<uint32_t> body_;
  uint32_t finished_ = 0;
  Loops loops_;
};

bool BranchesBack(const Flowchart& chart) {
  for (uint32_t i = 0; i < chart.steps.size(); ++i) {
    if (chart.steps[i].target <= i) return true;
  }
  return !chart.tables.empty();
}

}  // namespace

Loops FindLoops(const Flowchart& chart, bool finds_outer) {
  return BranchesBack(chart) ? LoopFinder(chart, finds_outer).Find() : Loops();
}

std::vector<Path> FindBlocks(const Flowchart& chart) {
  std::vector<Path> paths;
  for (const Range block : SplitIntoBlocks(chart)) {
    if (std::any_of(
            chart.steps.begin() + block.begin, chart.steps.begin() + block.end,
            [](const Step& step) { return step.content == Content::kCode; })) {
      paths.push_back({.kind = RegionKind::kBlocks, .ranges = {block}});
    }
  }
  return paths;
}

}  // namespace mca
