// A loop is found from a depth-first search of the control-flow graph. An edge
// to a block that is still being searched is a back edge, and that block is a
// header. Its loop is those of its descendants that reach such an edge. Headers
// are taken deepest first, so a loop is innermost unless it runs into a block
// that an earlier one claimed. Each block is claimed once, so the time is
// linear, and a loop with several entries needs no special care. Where outer
// loops are asked for, each claims the blocks of its inner ones anew.

#include "mca/input/paths.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/target/control_flow.h"

namespace mca {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
constexpr size_t kMostChoicesShown = 8;

std::vector<Range> SplitIntoBlocks(std::span<const Step> steps,
                                   Range function) {
  std::vector<uint32_t> starts = {function.begin, function.end};
  for (uint32_t i = function.begin; i < function.end; ++i) {
    if (steps[i].flow == Flow::kNext || steps[i].flow == Flow::kCall) continue;
    starts.push_back(i + 1);
    if (function.Contains(steps[i].target)) starts.push_back(steps[i].target);
  }
  std::ranges::sort(starts);
  std::vector<Range> blocks;
  for (size_t i = 1; i < starts.size(); ++i) {
    if (starts[i - 1] != starts[i])
      blocks.push_back({starts[i - 1], starts[i]});
  }
  return blocks;
}

class LoopFinder {
 public:
  LoopFinder(std::span<const Step> steps, Range function, bool finds_outer)
      : finds_outer_(finds_outer),
        ranges_(SplitIntoBlocks(steps, function)),
        blocks_(ranges_.size()) {
    for (uint32_t i = 0; i < blocks_.size(); ++i) {
      const Step& last = steps[ranges_[i].end - 1];
      Block& block = blocks_[i];
      block.calls = std::ranges::count(
          steps.subspan(ranges_[i].begin, ranges_[i].end - ranges_[i].begin),
          Flow::kCall, &Step::flow);
      block.ends_in_computed_jump = last.flow == Flow::kComputedJump;
      if (FallsThrough(last.flow) && i + 1 < blocks_.size()) block.next = i + 1;
      if (function.Contains(last.target)) {
        block.taken =
            std::ranges::lower_bound(ranges_, last.target, {}, &Range::begin) -
            ranges_.begin();
      }
      for (const uint32_t to : {block.next, block.taken}) {
        if (to != kNone) blocks_[to].predecessors.push_back(i);
      }
    }
  }

  std::vector<Path> Find() {
    // Jump tables and exceptions reach blocks that no branch does.
    for (uint32_t root = 0; root < blocks_.size(); ++root) {
      if (blocks_[root].first == kNone) Search(root);
    }
    std::vector<Path> loops;
    for (size_t i = order_.size(); i-- > 0;) {
      const bool is_innermost = ClaimLoop(order_[i]);
      if (body_.empty() || (!is_innermost && !finds_outer_)) continue;
      loops.push_back(LikelyPath(order_[i]));
      loops.back().is_outer = !is_innermost;
    }
    std::ranges::sort(loops, {}, [](const Path& loop) {
      return std::pair(loop.ranges.front().begin, loop.ranges.back().end);
    });
    return loops;
  }

 private:
  struct Block {
    uint32_t next = kNone;
    uint32_t taken = kNone;
    absl::InlinedVector<uint32_t, 4> predecessors;
    // Its place in the search's order, and that of its last descendant.
    uint32_t first = kNone;
    uint32_t last = kNone;
    uint32_t header = kNone;  // Of the loop that claimed it.
    uint32_t finish = 0;      // Its place in the order in which searches end.
    uint32_t calls = 0;
    // The fewest on a way from its start to the header, if there is one.
    uint32_t calls_ahead = kNone;
    bool ends_in_computed_jump = false;
  };

  void Search(uint32_t root) {
    const auto is_new = [&](uint32_t block) {
      return block != kNone && blocks_[block].first == kNone;
    };
    const auto enter = [&](uint32_t block) {
      blocks_[block].first = order_.size();
      order_.push_back(block);
      pending_.push_back(block);
    };
    for (enter(root); !pending_.empty();) {
      Block& block = blocks_[pending_.back()];
      if (is_new(block.next)) {
        enter(block.next);
      } else if (is_new(block.taken)) {
        enter(block.taken);
      } else {
        block.last = order_.size() - 1;
        block.finish = finished_++;
        pending_.pop_back();
      }
    }
  }

  // Leaves the blocks of the loop, if `header` has one, in `body_`. Returns
  // whether it has no other loop inside.
  bool ClaimLoop(uint32_t header) {
    const Block& head = blocks_[header];
    bool is_innermost = true;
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
        is_innermost &= from.header == kNone;
        if (from.header != kNone && !finds_outer_) continue;
        from.header = header;
        body_.push_back(index);
        if (index != header) pending_.push_back(index);
      }
    }
    if (!is_innermost) blocks_[header].header = header;
    return is_innermost;
  }

  // kNone for an edge that leaves the loop, or goes round an inner one.
  uint32_t CallsAlong(const Block& from, uint32_t to) const {
    if (to == from.header) return 0;
    const bool is_onward = to != kNone && blocks_[to].header == from.header &&
                           blocks_[to].finish < from.finish;
    return is_onward ? blocks_[to].calls_ahead : kNone;
  }

  // A call that can be avoided is usually for the rare case. Beyond that,
  // compilers lay code out so that forward branches are seldom taken, and
  // backward ones usually.
  Path LikelyPath(uint32_t header) {
    std::ranges::sort(body_, {},
                      [&](uint32_t index) { return blocks_[index].finish; });
    for (const uint32_t index : body_) {
      Block& block = blocks_[index];
      const uint32_t calls = std::min(CallsAlong(block, block.next),
                                      CallsAlong(block, block.taken));
      block.calls_ahead = calls == kNone ? kNone : calls + block.calls;
    }
    Path path = {.kind = RegionKind::kLoops};
    std::vector<std::pair<uint32_t, bool>> visits;  // And if it ends in a jump.
    uint32_t at = header;
    do {
      const Block& block = blocks_[at];
      const uint32_t if_taken = CallsAlong(block, block.taken);
      const uint32_t if_not = CallsAlong(block, block.next);
      const bool is_taken =
          if_taken != if_not ? if_taken < if_not : block.taken <= at;
      const uint32_t other = is_taken ? block.next : block.taken;
      if (if_taken != kNone && if_not != kNone) {
        path.choices.push_back({ranges_[at].end - 1, is_taken});
      } else if (other != kNone && blocks_[other].ends_in_computed_jump) {
        path.computed_jump = ranges_[other].end - 1;
      }
      visits.emplace_back(at, is_taken);
      at = is_taken ? block.taken : block.next;
    } while (at != header);

    // From its lowest address, the path ends in the branch back to there.
    std::ranges::rotate(visits, std::ranges::min_element(visits));
    bool has_jumped = true;
    for (const auto& [block, is_taken] : visits) {
      if (has_jumped) path.ranges.push_back(ranges_[block]);
      path.ranges.back().end = ranges_[block].end;
      has_jumped = is_taken;
    }
    return path;
  }

  bool finds_outer_;
  std::vector<Range> ranges_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> order_;
  std::vector<uint32_t> pending_;
  std::vector<uint32_t> body_;
  uint32_t finished_ = 0;
};

// Other than back to its start, from its end.
bool Branches(std::span<const Step> steps, Range range) {
  for (uint32_t i = range.begin; i < range.end && i < steps.size(); ++i) {
    const bool closes = i + 1 == range.end && steps[i].target == range.begin;
    if (steps[i].flow != Flow::kNext && steps[i].flow != Flow::kCall &&
        !closes) {
      return true;
    }
  }
  return false;
}

bool BranchesBack(std::span<const Step> steps, Range function) {
  for (uint32_t i = function.begin; i < function.end; ++i) {
    if (steps[i].target <= i) return true;
  }
  return false;
}

}  // namespace

std::vector<Path> FindPaths(std::span<const Step> steps, Range function,
                            RegionKind kind) {
  std::vector<Path> paths;
  if (IsLoops(kind)) {
    if (BranchesBack(steps, function))
      paths = LoopFinder(steps, function, kind == RegionKind::kAllLoops).Find();
  } else if (kind == RegionKind::kBlocks) {
    for (const Range block : SplitIntoBlocks(steps, function)) {
      paths.push_back({.kind = kind, .ranges = {block}});
    }
  } else if (function.begin != function.end) {
    paths.push_back({.kind = kind, .ranges = {function}});
  }
  return paths;
}

void DescribePath(const Path& path, std::span<const Step> steps,
                  absl::FunctionRef<std::string(uint32_t)> position_of,
                  Region& region) {
  const uint32_t first = path.ranges.front().begin;
  if (!steps.empty() && !region.instructions.empty()) {
    region.instructions.back().placement.closes_loop =
        steps[path.ranges.back().end - 1].target == first;
  }
  region.is_marked = path.kind == RegionKind::kMarkers;
  if (path.kind == RegionKind::kLoops) {
    region.name =
        (path.is_outer ? "outer loop at " : "loop at ") + position_of(first);
  } else if (path.kind == RegionKind::kBlocks) {
    region.name = "block at " + position_of(first);
  }
  if (path.kind == RegionKind::kWhole && Branches(steps, path.ranges[0])) {
    region.notes.emplace_back(
        "not a loop: each instruction runs once, whatever the branches do");
  }
  if (path.is_outer) {
    region.notes.emplace_back(
        "inner loops: each is passed through once at most");
  }
  if (path.computed_jump) {
    region.notes.push_back(
        "computed jump: the one at " + position_of(*path.computed_jump) +
        " is not followed, so the cases of a switch are left out");
  }
  if (path.choices.empty()) return;
  std::string note = "path assumed:";
  const size_t shown = std::min(path.choices.size(), kMostChoicesShown);
  for (const Path::Choice& choice : std::span(path.choices).first(shown)) {
    absl::StrAppend(&note, note.ends_with(':') ? " the branch at " : ", at ",
                    position_of(choice.branch),
                    choice.is_taken ? " is taken" : " is not taken");
  }
  if (shown < path.choices.size()) {
    absl::StrAppend(&note, ", and ", path.choices.size() - shown,
                    " more are chosen by the same rule");
  }
  region.notes.push_back(std::move(note));
}

}  // namespace mca
