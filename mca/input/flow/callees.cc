// A function may return if some way leads from its start to a return. The
// search for one takes the calls on its way to return, which costs nothing
// where the compiler knew better: it then put another block, or the function's
// end, after the call. Where it did not know, the call is the last before the
// return, so only that one is looked into.

#include "mca/input/flow/callees.h"

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/input/flow/evaluator.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/no_return_names.h"
#include "mca/input/flow/step.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

constexpr size_t kMostSteps = 2048;
constexpr int kMostRestarts = 8;
// Some conventions let a call skip a function's first two instructions.
constexpr uint64_t kLongestEntry = 8;

}  // namespace

class Callees::Search {
 public:
  Search(const Callees& callees, Location start, int depth, Fetcher& fetcher,
         absl::flat_hash_set<Location>& dead_calls)
      : callees_(callees),
        image_(callees.image_),
        function_(image_.FunctionAt(start)),
        depth_(depth),
        fetcher_(fetcher),
        dead_calls_(dead_calls),
        evaluator_(image_, fetcher, steps_),
        pending_{{.location = start,
                  .state = function_ != nullptr ? function_->state : 0}} {}

  // Nothing if it found another call that does not return, and must start over.
  std::optional<bool> Run() {
    while (!pending_.empty()) {
      const Step step = pending_.back();
      pending_.pop_back();
      if (!seen_.insert(step.location).second) continue;
      if (steps_.size() == kMostSteps) return true;
      if (!Leaves(step)) continue;
      uint32_t call = steps_.size() - 1;
      while (call != Step::kNone &&
             steps_[call].transfer != Transfer{Flow::kCall})
        call = steps_[call].parent;
      if (call == Step::kNone || ComesBack(call)) return true;
      dead_calls_.insert(steps_[call].location);
      return std::nullopt;
    }
    return false;
  }

 private:
  bool ComesBack(uint32_t step) {
    const Value destination = evaluator_.DestinationOf(step);
    return !destination.is_constant() ||
           callees_.MayReturn(destination.constant, depth_ - 1, fetcher_);
  }

  bool FollowsCall(uint32_t index) const {
    do {
      index = steps_[index].parent;
    } while (index != Step::kNone &&
             steps_[index].content == Content::kPadding);
    return index != Step::kNone && steps_[index].transfer.flow == Flow::kCall;
  }

  // Takes a step, and returns whether the function may return with it.
  bool Leaves(const Step& next) {
    const uint32_t index = steps_.size();
    Step& step = steps_.emplace_back(next);
    const Fetched fetched =
        function_ != nullptr && function_->Contains(step.location)
            ? image_.Fetch(step.location, step.state, fetcher_)
            : Fetched();
    if (fetched.instruction == nullptr) return !FollowsCall(index);
    const InstructionSet& isa = fetcher_.decoder.isa();
    const MachineInstruction& instruction = *fetched.instruction;
    Transfer transfer = isa.TransferOf(instruction);
    Step after = {.location = step.location + fetched.size,
                  .state = instruction.annotations.state,
                  .parent = index};
    isa.TrackState(instruction, after.state);
    const std::optional<Location> target =
        transfer.flow == Flow::kJump ? isa.TargetOf(instruction) : std::nullopt;
    if (std::exchange(transfer.has_delay_slot, false))
      after.location +=
          image_.Fetch(after.location, after.state, fetcher_).size;
    step.content = fetched.content;
    step.transfer = transfer;
    if (dead_calls_.contains(step.location)) return false;

    bool leaves = transfer.flow == Flow::kReturn;
    if (target && function_->Contains(image_.Wrap(*target))) {
      pending_.push_back(
          {image_.Wrap(*target), after.state, Step::kNone, index});
    } else if (transfer.flow == Flow::kJump ||
               transfer.flow == Flow::kComputedJump) {
      leaves = ComesBack(index);
    }
    if (transfer.falls_through()) pending_.push_back(after);
    return leaves;
  }

  const Callees& callees_;
  const Image& image_;
  const Function* function_;
  int depth_;
  Fetcher& fetcher_;
  absl::flat_hash_set<Location>& dead_calls_;
  std::vector<Step> steps_;
  Evaluator evaluator_;
  std::vector<Step> pending_;
  absl::flat_hash_set<Location> seen_;
};

bool Callees::MayReturn(Location callee, int depth, Fetcher& fetcher) const {
  {
    const std::scoped_lock lock(mutex_);
    const auto found = answers_.find({callee, depth});
    if (found != answers_.end()) return found->second;
  }
  const llvm::Triple& triple = fetcher.decoder.isa().target().triple();
  const Function* function = image_.FunctionAt(callee);
  const std::string_view foreign = image_.ForeignNameAt(callee);
  std::optional<bool> answer;
  if (!foreign.empty()) {
    answer = !NeverReturns(foreign, /*is_foreign=*/true, triple);
  } else if (function != nullptr && callee - function->begin <= kLongestEntry &&
             NeverReturns(function->symbol, /*is_foreign=*/false, triple)) {
    answer = false;
  } else if (function != nullptr && depth != 0) {
    // The lowest bit of a pointer may choose a mode.
    const Location start =
        callee == function->begin + 1 ? function->begin : callee;
    absl::flat_hash_set<Location> dead_calls;
    for (int i = 0; i < kMostRestarts && !answer; ++i)
      answer = Search(*this, start, depth, fetcher, dead_calls).Run();
  }
  const std::scoped_lock lock(mutex_);
  return answers_[{callee, depth}] = answer.value_or(true);
}

}  // namespace mca
