#include "mca/input/flow/function_regions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/cpu/decoder.h"
#include "mca/input/flow/byte_markers.h"
#include "mca/input/flow/callees.h"
#include "mca/input/flow/evaluator.h"
#include "mca/input/flow/flowchart.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/path_notes.h"
#include "mca/input/flow/paths.h"
#include "mca/input/flow/step.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/target/fatal_errors.h"

namespace mca {
namespace {

// In bytes. Parts are small enough to share among threads, and few.
constexpr uint64_t kSmallestPart = 256;
constexpr uint64_t kLargestPart = 16384;
constexpr uint64_t kWantedParts = 512;
// A false loop can hide another. After this many rounds, all calls are checked.
constexpr int kMostRounds = 4;
constexpr size_t kMostResolversNamed = 8;

// Returns whether any of them does not return.
bool StopAtDeadCalls(std::span<const uint32_t> calls, const Image& image,
                     const Callees& callees, Flowchart& chart,
                     Fetcher& fetcher) {
  if (calls.empty()) return false;
  FindParents(chart);
  Evaluator evaluator(image, fetcher, chart.steps);
  bool has_stopped = false;
  for (const uint32_t call : calls) {
    Transfer& transfer = chart.steps[call].transfer;
    if (transfer.is_conditional) continue;
    const Value callee = evaluator.DestinationOf(CauseOf(chart.steps, call));
    if (!callee.is_constant() || callees.MayReturn(callee.constant, fetcher))
      continue;
    transfer.flow = Flow::kStop;
    has_stopped = true;
  }
  return has_stopped;
}

std::vector<uint32_t> AllCalls(const Flowchart& chart) {
  std::vector<uint32_t> calls;
  for (uint32_t i = 0; i < chart.steps.size(); ++i) {
    if (chart.steps[i].transfer.flow == Flow::kCall) calls.push_back(i);
  }
  return calls;
}

std::vector<Path> FindMarked(std::string_view bytes, const Function& function,
                             const Flowchart& chart,
                             const InstructionSet& isa) {
  const auto step_at = [&](size_t offset) -> uint32_t {
    return std::ranges::lower_bound(chart.steps, function.begin + offset, {},
                                    &Step::location) -
           chart.steps.begin();
  };
  std::vector<Path> paths;
  for (const MarkedBytes& marked : FindByteMarkers(bytes, isa)) {
    const Range range = {step_at(marked.begin), step_at(marked.end)};
    if (range.begin < range.end)
      paths.push_back({RegionKind::kMarkers, {range}});
  }
  std::ranges::sort(paths, {},
                    [](const Path& path) { return path.ranges[0].begin; });
  return paths;
}

// Without the padding before the next function.
std::vector<Path> WholeOf(const Flowchart& chart) {
  uint32_t end = chart.steps.size();
  while (end != 0 && chart.steps[end - 1].content != Content::kCode &&
         !chart.steps[end - 1].transfer.has_delay_slot) {
    --end;
  }
  // Code that is all no-ops, or runs on into them, keeps them.
  if (end == 0 || chart.steps[end - 1].transfer.falls_through())
    end = chart.steps.size();
  if (end == 0) return {};
  return {{.ranges = {{0, end}}}};
}

Region FetchRegion(const Path& path, const Flowchart& chart, const Image& image,
                   Fetcher& fetcher) {
  Region region;
  size_t count = 0;
  for (const Range range : path.ranges) count += range.end - range.begin;
  region.instructions.reserve(count);
  size_t invalid = 0;
  for (const Range range : path.ranges) {
    for (const Step& step :
         std::span(chart.steps).subspan(range.begin, range.end - range.begin)) {
      if (step.content == Content::kInvalid) ++invalid;
      if (!step.is_instruction()) continue;
      if (const MachineInstruction* instruction =
              image.Fetch(step.location, step.state, fetcher).instruction) {
        region.instructions.push_back(*instruction);
      }
    }
  }
  if (region.instructions.empty()) return region;
  DescribePath(path, chart, image, fetcher.decoder.isa(), region);
  if (invalid != 0) {
    region.notes.push_back(absl::StrCat(
        "bytes that are no instruction are left out in ", invalid, " places"));
  }
  return region;
}

}  // namespace

absl::Status FunctionRegions::Choose(std::span<const Image* const> images,
                                     const FunctionFilter& filter) {
  const llvm::Triple& triple = cpu_.target->triple();
  size_t count = 0;
  size_t unnamed = 0;
  for (const Image* image : images) {
    const Callees& callees = callees_.emplace_back(*image);
    for (const Function& function : image->functions()) {
      const Part part = {image, &callees, &function};
      ++count;
      if (options_.function.empty()) {
        parts_.push_back(part);
        continue;
      }
      const std::string symbol = SymbolOf(part);
      if (function.symbol.empty() && !symbol.empty()) ++unnamed;
      if (filter.Passes(symbol, triple)) parts_.push_back(part);
    }
  }
  if (parts_.empty())
    return filter.NothingPassed(/*is_stripped=*/4 * unnamed > count);
  Decoder decoder(cpu_);
  Fetcher fetcher = {decoder};
  for (const Part& part : parts_) {
    if (part.function->is_resolver && !options_.function.empty() &&
        resolvers_.size() < kMostResolversNamed) {
      resolvers_.push_back(DescribeResolver(part, fetcher));
    }
  }
  if (options_.at) {
    std::erase_if(parts_, [&](const Part& part) {
      return !part.image->LocationOf(*options_.at, *part.function);
    });
    if (parts_.empty()) return NothingAt();
  }

  const RegionKind asked = options_.regions;
  const auto lacks_markers = [&](const Part& part) {
    return FindByteMarkers(part.image->BytesOf(*part.function), *cpu_.isa)
        .empty();
  };
  kind_ = asked == RegionKind::kAuto ? RegionKind::kLoops
                                     : KindWithoutMarkers(asked);
  if (UsesMarkers(asked) && !std::ranges::all_of(parts_, lacks_markers)) {
    std::erase_if(parts_, lacks_markers);
    kind_ = RegionKind::kMarkers;
  } else if (asked == RegionKind::kMarkers) {
    return NoRegions(asked);
  }
  Divide();
  if (kind_ == RegionKind::kMarkers || CountRegions(1) != 0)
    return absl::OkStatus();
  if (asked == RegionKind::kAuto) {
    kind_ = RegionKind::kWhole;
    for (Shared& shared : shared_) {
      if (shared.analysis == nullptr) continue;
      shared.analysis = std::make_shared<const Analysis>(
          Analysis{shared.analysis->chart, WholeOf(shared.analysis->chart)});
    }
  }
  if (options_.at) return NothingAt();
  if (asked == RegionKind::kAuto) return absl::OkStatus();
  resolvers_.insert(resolvers_.begin(),
                    std::string(NoRegions(asked).message()));
  return absl::InvalidArgumentError(absl::StrJoin(resolvers_, "; "));
}

void FunctionRegions::Divide() {
  uint64_t total = 0;
  for (const Part& part : parts_)
    total += part.function->end - part.function->begin;
  const uint64_t share =
      std::clamp(total / kWantedParts, kSmallestPart, kLargestPart);
  std::vector<Part> divided;
  divided.reserve(parts_.size());
  for (Part part : parts_) {
    const uint64_t size = part.function->end - part.function->begin;
    // A directive can make a few lines of text as large as it likes.
    const uint64_t count =
        std::min((size + share - 1) / share, 4 * kWantedParts);
    if (count > 1) {
      part.shared = &shared_.emplace_back();
      part.shared->unread_parts = count;
    }
    for (uint64_t i = 0; i < count; ++i) {
      part.begin = size * i / count;
      part.end = size * (i + 1) / count;
      divided.push_back(part);
    }
  }
  parts_ = std::move(divided);
}

std::string FunctionRegions::SymbolOf(const Part& part) const {
  return part.function->symbol.empty()
             ? part.image->NameOfUnnamed(*part.function)
             : std::string(part.function->symbol);
}

size_t FunctionRegions::CountRegions(size_t enough) const {
  Decoder decoder(cpu_);
  Fetcher fetcher = {decoder};
  size_t count = 0;
  for (size_t i = 0; i < parts_.size() && count < enough; ++i) {
    if (parts_[i].begin == 0)
      count += AnalysisOf(parts_[i], fetcher)->paths.size();
  }
  return count;
}

std::vector<Region> FunctionRegions::Read(size_t index,
                                          Decoder& decoder) const {
  const Part& part = parts_[index];
  Fetcher fetcher = {decoder};
  const std::shared_ptr<const Analysis> analysis = AnalysisOf(part, fetcher);
  if (part.shared != nullptr) {
    const std::scoped_lock lock(part.shared->mutex);
    if (--part.shared->unread_parts == 0) part.shared->analysis = nullptr;
  }
  const auto offset_of = [&](const Path& path) {
    return analysis->chart.steps[path.ranges[0].begin].location -
           part.function->begin;
  };
  std::vector<Region> regions;
  for (auto path =
           std::ranges::lower_bound(analysis->paths, part.begin, {}, offset_of);
       path != analysis->paths.end() && offset_of(*path) < part.end; ++path) {
    Region region = FetchRegion(*path, analysis->chart, *part.image, fetcher);
    if (region.instructions.empty()) continue;
    region.function =
        !regions.empty()
            ? regions.front().function
            : Demangle(SymbolOf(part), cpu_.target->triple()) +
                  (part.function->is_resolver ? " (resolver)" : "");
    part.image->Complete(region);
    regions.push_back(std::move(region));
  }
  return regions;
}

std::shared_ptr<const FunctionRegions::Analysis> FunctionRegions::AnalysisOf(
    const Part& part, Fetcher& fetcher) const {
  if (part.shared == nullptr)
    return std::make_shared<const Analysis>(Analyze(part, fetcher));
  std::unique_lock lock(part.shared->mutex);
  if (part.shared->analysis == nullptr) {
    // An error of LLVM's must not leave the lock taken.
    Analysis analysis;
    const absl::Status status =
        CatchFatalErrors([&] { analysis = Analyze(part, fetcher); });
    if (!status.ok()) {
      lock.unlock();
      llvm::reportFatalUsageError(llvm::Twine(std::string(status.message())));
    }
    part.shared->analysis =
        std::make_shared<const Analysis>(std::move(analysis));
  }
  return part.shared->analysis;
}

FunctionRegions::Analysis FunctionRegions::Analyze(const Part& part,
                                                   Fetcher& fetcher) const {
  Analysis analysis = {.chart =
                           ChartFunction(*part.image, *part.function, fetcher)};
  analysis.paths = FindPaths(part, analysis.chart, fetcher);
  if (analysis.chart.runs_into_invalid_bytes) {
    const std::scoped_lock lock(mutex_);
    undecoded_.emplace(part.function, part.image);
  }
  if (!options_.at) return analysis;
  const uint32_t step = analysis.chart.StepAround(
      *part.image->LocationOf(*options_.at, *part.function));
  std::erase_if(analysis.paths, [&](const Path& path) {
    return std::ranges::none_of(
        path.ranges, [&](Range range) { return range.Contains(step); });
  });
  return analysis;
}

std::vector<Path> FunctionRegions::FindPaths(const Part& part, Flowchart& chart,
                                             Fetcher& fetcher) const {
  const auto stop_at = [&](std::span<const uint32_t> calls) {
    return StopAtDeadCalls(calls, *part.image, *part.callees, chart, fetcher);
  };
  if (kind_ == RegionKind::kMarkers)
    return FindMarked(part.image->BytesOf(*part.function), *part.function,
                      chart, *cpu_.isa);
  if (kind_ == RegionKind::kWhole) return WholeOf(chart);
  if (kind_ == RegionKind::kBlocks) {
    stop_at(AllCalls(chart));
    return FindBlocks(chart);
  }
  // Only the calls within loops are worth looking into.
  for (int round = 1;; ++round) {
    Loops loops = FindLoops(chart, kind_ == RegionKind::kAllLoops);
    if (stop_at(round == kMostRounds ? AllCalls(chart) : loops.calls)) continue;
    if (loops.has_unlisted_levels) {
      const std::scoped_lock lock(mutex_);
      has_unlisted_levels_ = true;
    }
    return std::move(loops.paths);
  }
}

// Its targets are the functions whose addresses it computes.
std::string FunctionRegions::DescribeResolver(const Part& part,
                                              Fetcher& fetcher) const {
  Flowchart chart = ChartFunction(*part.image, *part.function, fetcher);
  FindParents(chart);
  Evaluator evaluator(*part.image, fetcher, chart.steps);
  std::vector<std::string> targets;
  for (uint32_t step = 0; step < chart.steps.size(); ++step) {
    const Value value = evaluator.ResultOf(step);
    const Location location = part.image->Wrap(value.constant);
    const Function* function = part.image->FunctionAt(location);
    if (!value.is_constant() || function == nullptr ||
        function == part.function || location - function->begin > 1) {
      continue;
    }
    std::string name = Demangle(SymbolOf({part.image, nullptr, function}),
                                cpu_.target->triple());
    if (!llvm::is_contained(targets, name)) targets.push_back(std::move(name));
  }
  return absl::StrCat(
      Demangle(SymbolOf(part), cpu_.target->triple()),
      " is a resolver, which only chooses a function for the CPU",
      targets.empty() ? "" : ", among ", absl::StrJoin(targets, ", "));
}

std::vector<std::string> FunctionRegions::warnings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> warnings = resolvers_;
  if (has_unlisted_levels_) {
    warnings.push_back(absl::StrCat("loops with more than ", kMostLoopLevels,
                                    " levels of loops inside are left out"));
  }
  if (undecoded_.empty() || !IsLoops(kind_)) return warnings;
  const auto first = std::ranges::find_if(parts_, [&](const Part& part) {
    return undecoded_.contains(part.function);
  });
  warnings.push_back(absl::StrCat(
      "loops through bytes that are no instruction are not found; ",
      undecoded_.size(), " of ", std::ranges::count(parts_, 0U, &Part::begin),
      " functions have such bytes, the first at ",
      first->image->PositionOf(first->function->begin)));
  return warnings;
}

}  // namespace mca
