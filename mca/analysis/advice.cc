#include "mca/analysis/advice.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "mca/analysis/dependency_graph.h"
#include "mca/analysis/program_order.h"
#include "mca/analysis/subject.h"
#include "mca/analysis/unit_bounds.h"
#include "mca/builder/block.h"
#include "mca/builder/memory_dependencies.h"
#include "mca/builder/register_catalog.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/report/explanation.h"

namespace mca {
namespace {

using Overlap = MemoryDependency::Kind;

class Adviser {
 public:
  explicit Adviser(const Subject& subject)
      : subject_(subject),
        block_(subject.block),
        catalog_(block_.model->register_files, subject.registers),
        overlaps_(FindMemoryDependencies(
            subject.instructions, !block_.model->assumes_no_alias, catalog_)),
        chain_(FindCriticalChain(block_)) {}

  std::vector<Advice> Run() && {
    const auto failed = std::ranges::find(overlaps_, Overlap::kStraddles,
                                          &MemoryDependency::kind);
    if (failed != overlaps_.end()) AdviseOnFailedForward(*failed);
    if (!IsChainABottleneck()) return std::move(advice_);
    for (const Dependency& link : chain_.links) {
      if (link.kind == Dependency::Kind::kMemory) AdviseOnMemory(link);
      if (link.kind == Dependency::Kind::kRegister) AdviseOnRegister(link);
    }
    if (!std::ranges::all_of(chain_.links, &Dependency::is_data)) {
      AdviseOnOrder();
    } else if (advice_.empty()) {
      AdviseOnAccumulators();
    }
    return std::move(advice_);
  }

 private:
  bool IsChainABottleneck() const {
    return IsDependency(subject_.verdict.bottleneck) ||
           std::ranges::any_of(subject_.verdict.bounds, [](const Bound& bound) {
             return bound.binds && IsDependency(bound.kind);
           });
  }

  uint32_t InstructionOf(uint32_t op) const {
    return block_.ops[op].instruction;
  }

  std::string Quote(uint32_t instruction) const {
    return absl::StrCat("'", subject_.names.Instruction(instruction), "'");
  }

  // Once for each pattern, since an unrolled loop repeats it.
  void Add(Pattern pattern, std::string text) {
    if (std::ranges::count(advice_, pattern, &Advice::pattern) == 0) {
      advice_.push_back({pattern, std::move(text)});
    }
  }

  void AdviseOnFailedForward(const MemoryDependency& overlap) {
    Add(Pattern::kFailedForward,
        absl::StrCat(Quote(overlap.to), " gets only some of its bytes from ",
                     Quote(overlap.from),
                     ", so the store cannot be forwarded. Load what one store "
                     "wrote, or put the pieces together in registers."));
  }

  void AdviseOnMemory(const Dependency& link) {
    const uint32_t from = InstructionOf(link.from);
    const uint32_t to = InstructionOf(link.to);
    for (const MemoryDependency& overlap : overlaps_) {
      if (overlap.from != from || overlap.to != to) continue;
      if (overlap.kind == Overlap::kSameStart ||
          overlap.kind == Overlap::kWithin) {
        Add(Pattern::kCarriedInMemory,
            absl::StrCat(Quote(to), " loads what ",
                         from == to ? "it" : Quote(from),
                         " stored. Keep the value in a register: in C, use a "
                         "local variable, or declare the pointers restrict."));
      } else if (overlap.kind != Overlap::kStraddles) {
        Add(Pattern::kPossibleAlias,
            absl::StrCat(Quote(to), " waits for ", Quote(from),
                         " only because -noalias=false assumes that they "
                         "overlap. If they never do, leave the flag out."));
      }
    }
  }

  void AdviseOnRegister(const Dependency& link) {
    if (link.reg >= kFirstPseudoRegister) return;
    const uint32_t to = InstructionOf(link.to);
    const Instruction& instruction = subject_.instructions[to];
    const std::string name = subject_.names.Register(link.reg);
    if (IsFalse(link)) {
      Add(Pattern::kFalseDependency,
          absl::StrCat(Quote(to), " waits for the old value of ", name,
                       " without computing with it. Zero the register first, "
                       "or write all of it."));
    } else if (instruction.may_load && instruction.semantics.updated == 0 &&
               IsAddress(link) &&
               std::ranges::all_of(chain_.links, &Dependency::is_data)) {
      Add(Pattern::kPointerChase,
          absl::StrCat("The address of ", Quote(to),
                       " depends on what it loaded before. Walk several lists "
                       "or tables at once, or compute the addresses."));
    }
  }

  bool Overlaps(RegisterId first, RegisterId second) {
    return first != 0 && second != 0 &&
           catalog_.relatives(first).lowest_part ==
               catalog_.relatives(second).lowest_part;
  }

  bool IsAddress(const Dependency& link) {
    return std::ranges::any_of(
        subject_.instructions[InstructionOf(link.to)].reads,
        [&](const RegisterRead& read) {
          return read.is_address && Overlaps(read.reg, link.reg);
        });
  }

  // A chain that mixes operations, as a hash does, cannot be split.
  bool RepeatsOneOperation() {
    std::string_view operation;
    for (const Dependency& link : chain_.links) {
      if (link.is_in_memory() || link.reg == kCallee || IsAddress(link))
        return false;
      const uint32_t to = InstructionOf(link.to);
      if (subject_.instructions[to].is_move) continue;
      const std::string_view own = subject_.operations[to];
      if (!operation.empty() && own != operation) return false;
      operation = own;
    }
    return !operation.empty();
  }

  bool IsFalse(const Dependency& link) {
    const uint32_t to = InstructionOf(link.to);
    const Instruction& instruction = subject_.instructions[to];
    const auto& reads = instruction.reads;
    const auto is_linked = [&](const RegisterRead& read) {
      return Overlaps(read.reg, link.reg);
    };
    const auto uses = std::ranges::count_if(reads, is_linked);
    if (block_.ops[link.to].inputs[link.input].is_merge) return uses == 0;
    return uses == 1 && std::ranges::find_if(reads, is_linked)->is_false;
  }

  void AdviseOnOrder() {
    const Dependency longest =
        std::ranges::max(chain_.links, {}, [](const Dependency& link) {
          return link.is_data() ? link.latency : 0;
        });
    if (!longest.is_data() || longest.latency < 2) return;
    Add(Pattern::kEarlyUse,
        absl::StrCat("This core issues in order, so all else waits while ",
                     Quote(InstructionOf(longest.to)), " waits for ",
                     Quote(InstructionOf(longest.from)), ", which takes ",
                     longest.latency,
                     " cycles. Put independent work between them, from "
                     "another iteration if need be."));
  }

  // The units' bounds for the chain, and for what feeds it in an iteration.
  // There are none if anything else uses the chain's values, as it then is no
  // reduction.
  std::vector<Bound> BoundsOfReduction() const {
    std::vector<bool> is_in_chain(block_.num_instructions);
    for (const Dependency& link : chain_.links) {
      is_in_chain[InstructionOf(link.from)] = true;
    }
    std::vector<bool> is_needed = is_in_chain;
    const Dataflow flow = FindDataflow(block_);
    for (const Dependency& link : std::views::reverse(flow.dependencies)) {
      const uint32_t from = InstructionOf(link.from);
      const uint32_t to = InstructionOf(link.to);
      if (is_in_chain[from] && !is_in_chain[to]) return {};
      if (is_needed[to] && link.distance == 0) is_needed[from] = true;
    }
    return UnitBounds(block_, [&](size_t op) {
      return is_needed[InstructionOf(op)] && flow.Executes(op);
    });
  }

  // Unrolling spreads the loop's own overhead, so that does not count.
  void AdviseOnAccumulators() {
    if (!RepeatsOneOperation()) return;
    const std::vector<Bound> units = BoundsOfReduction();
    if (units.empty() || units.front().cycles == 0) return;
    const int count = static_cast<int>(
        std::ceil(chain_.cycles_per_iteration() / units.front().cycles));
    const auto is_full = [&](const Bound& bound) {
      return bound.binds && !IsDependency(bound.kind);
    };
    if (count < 2 || std::ranges::any_of(subject_.verdict.bounds, is_full)) {
      return;
    }
    Add(Pattern::kFewAccumulators,
        absl::StrFormat("If %s holds a sum or another reduction that may be "
                        "reordered, %d independent accumulators would fill %s.",
                        subject_.names.Register(chain_.links.back().reg), count,
                        units.front().label));
  }

  const Subject& subject_;
  const Block& block_;
  RegisterCatalog catalog_;
  std::vector<MemoryDependency> overlaps_;
  Chain chain_;
  std::vector<Advice> advice_;
};

}  // namespace

std::vector<Advice> Advise(const Subject& subject) {
  return Adviser(subject).Run();
}

}  // namespace mca
