#include "mca/input/assembly/assembly_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/SMLoc.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/assembly_image.h"
#include "mca/input/assembly/assembly_parser.h"
#include "mca/input/assembly/region_markers.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/flow/byte_markers.h"
#include "mca/input/flow/function_regions.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/path_notes.h"
#include "mca/input/flow/step.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

// The regions of all kinds of marker. Where several kinds enclose the same
// code, there is one region. Call it before the layout changes any size.
std::vector<MarkedRange> MergeMarkers(Assembly& assembly,
                                      const InstructionSet& isa) {
  std::vector<MarkedRange> regions = std::move(assembly.llvm_regions);
  std::vector<MarkedRange> others = std::move(assembly.osaca_regions);
  const std::vector<MarkedBytes> found = FindByteMarkers(assembly.bytes, isa);
  if (found.empty() && others.empty()) return regions;

  std::vector<size_t> offsets = {0};
  for (const MachineInstruction& instruction : assembly.instructions) {
    offsets.push_back(offsets.back() + instruction.placement.size);
  }
  const auto index_at = [&](size_t offset) -> uint32_t {
    return std::ranges::lower_bound(offsets, offset) - offsets.begin();
  };
  std::vector<bool> is_marker(assembly.instructions.size());
  const auto mark = [&](size_t offset, size_t size) {
    std::fill(is_marker.begin() + index_at(offset),
              is_marker.begin() + index_at(offset + size), true);
  };
  for (const MarkedBytes& bytes : found) {
    others.push_back({.range = {index_at(bytes.begin), index_at(bytes.end)}});
    mark(bytes.begin - bytes.marker_size, bytes.marker_size);
    if (bytes.has_end) {
      mark(bytes.end, bytes.marker_size);
    } else {
      assembly.warnings.emplace_back(kNoEndMarker);
    }
  }
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> seen;
  const auto is_new = [&](Range& range) {
    while (range.begin < range.end && is_marker[range.begin]) ++range.begin;
    while (range.begin < range.end && is_marker[range.end - 1]) --range.end;
    return seen.emplace(range.begin, range.end).second;
  };
  for (MarkedRange& region : regions) is_new(region.range);
  for (MarkedRange& region : others) {
    if (is_new(region.range)) regions.push_back(std::move(region));
  }
  std::ranges::sort(regions, {}, [](const MarkedRange& region) {
    return std::tie(region.range.begin, region.range.end, region.name);
  });
  return regions;
}

bool Holds(const MarkedRange& region, const Assembly::Failure& failure) {
  if (failure.offset && region.begin_offset &&
      *failure.offset < *region.begin_offset)
    return false;
  if (failure.offset && region.end_offset &&
      *failure.offset > *region.end_offset)
    return false;
  return failure.index >= region.range.begin &&
         failure.index <= region.range.end;
}

// Markers, and the whole of a text, go by the text's order. All other regions
// are those of its functions.
class AssemblyProgram : public Program {
 public:
  AssemblyProgram(const Cpu& cpu, const InputOptions& options)
      : cpu_(cpu), options_(options), decoder_(cpu), functions_(cpu, options) {}

  absl::Status Open(const std::string& name, SourceText source,
                    const FunctionFilter& filter) {
    assembly_.source = std::move(source);
    absl::Status parsed =
        ParseAssembly(name, cpu_, decoder_, options_, assembly_);
    if (!parsed.ok()) return parsed;
    ranges_ = MergeMarkers(assembly_, *cpu_.isa);
    is_marked_ = !ranges_.empty() && UsesMarkers(options_.regions);
    if (!is_marked_ && !assembly_.failures.empty() &&
        !options_.skips_parse_failures)
      return ErrorOf(assembly_.failures);
    if (options_.assembles_text || !options_.function.empty() || options_.at ||
        options_.regions != RegionKind::kMarkersOrWhole) {
      image_.emplace(assembly_, cpu_, options_);
    }
    const absl::Status status = ChooseRegions(filter);
    return status.ok() ? status : InFile(name, status);
  }

  size_t parts() const override { return ranges_.size() + functions_.parts(); }

  size_t CountRegions(size_t enough) const override {
    return functions_.parts() != 0 ? functions_.CountRegions(enough)
                                   : ranges_.size();
  }

  std::vector<Region> Read(size_t part, Decoder& decoder) const override {
    if (ranges_.empty()) return functions_.Read(part, decoder);
    const MarkedRange& marked = ranges_[part];
    std::vector<Region> regions(1);
    Region& region = regions.front();
    region.name = marked.name;
    region.is_marked = is_marked_;
    const std::vector<Assembly::Failure> failures = FailuresIn(marked);
    if (!failures.empty() && !options_.skips_parse_failures) {
      region.status = ErrorOf(failures);
      return regions;
    }
    region.instructions.assign(
        assembly_.instructions.begin() + marked.range.begin,
        assembly_.instructions.begin() + marked.range.end);
    if (options_.markers_miss_expansions && is_marked_ && marked.has_begin) {
      std::erase_if(region.instructions, [](const MachineInstruction& each) {
        return !each.inst.getLoc().isValid();
      });
    }
    if (!image_ || region.instructions.empty()) return regions;
    if (MarkClosingBranch(*cpu_.isa, region) && !is_marked_)
      region.notes.emplace_back(kNotALoop);
    if (!failures.empty())
      region.notes.push_back(image_->NoteOnSkipped(failures));
    const Function* function = FunctionOf(marked);
    if (function != nullptr &&
        function->Contains(region.instructions.back().location))
      region.function = Demangle(function->symbol, cpu_.target->triple());
    image_->AddPlaces(region);
    return regions;
  }

  std::string PlaceOf(const MachineInstruction& instruction) const override {
    const llvm::SMLoc loc = instruction.inst.getLoc();
    // LLVM looks through the expansions one by one.
    constexpr unsigned kMostSearched = 4096;
    if ((!assembly_.OffsetOf(instruction) &&
         assembly_.sources.getNumBuffers() > kMostSearched) ||
        assembly_.sources.FindBufferContainingLoc(loc) == 0) {
      return "";
    }
    return assembly_.sources.getFormattedLocationNoOffset(loc,
                                                          /*IncludePath=*/true);
  }

  unsigned dialect() const override { return assembly_.dialect; }
  std::vector<std::string> warnings() const override {
    std::vector<std::string> warnings = assembly_.warnings;
    for (size_t i = 0; i < assembly_.failures.size(); ++i) {
      if (!is_region_error_[i])
        warnings.push_back(assembly_.failures[i].message);
    }
    for (std::string& warning : functions_.warnings())
      warnings.push_back(std::move(warning));
    return warnings;
  }

 private:
  absl::Status ChooseRegions(const FunctionFilter& filter) {
    const RegionKind kind = options_.regions;
    is_region_error_.resize(assembly_.failures.size());
    const auto passes = [&](const Function& function) {
      return filter.Passes(function.symbol, cpu_.target->triple());
    };
    if (!options_.function.empty() &&
        std::ranges::none_of(image_->functions(), passes))
      return filter.NothingPassed();
    std::erase_if(ranges_, [&](const MarkedRange& region) {
      const Function* function =
          options_.function.empty() ? nullptr : FunctionOf(region);
      return !is_marked_ || (function != nullptr && !passes(*function));
    });
    is_marked_ = !ranges_.empty();
    if (is_marked_) {
      KeepMarked();
    } else if (!assembly_.failures.empty() && !options_.skips_parse_failures) {
      return ErrorOf(assembly_.failures);
    } else if (kind == RegionKind::kMarkers || assembly_.instructions.empty()) {
      return NoRegions(kind);
    } else if (KindWithoutMarkers(kind) == RegionKind::kWhole &&
               kind != RegionKind::kAuto && options_.function.empty()) {
      ranges_ = {
          {.range = {0, static_cast<uint32_t>(assembly_.instructions.size())}}};
    } else {
      const Image* image = &*image_;
      return functions_.Choose({&image, 1}, filter);
    }
    if (!options_.at) return absl::OkStatus();
    std::erase_if(ranges_, [&](const MarkedRange& region) {
      return std::ranges::none_of(
          image_->chosen_instructions(),
          [&](uint32_t index) { return region.range.Contains(index); });
    });
    return !ranges_.empty() ? absl::OkStatus() : NothingAt();
  }

  // An empty region is none, unless its lines did not parse.
  void KeepMarked() {
    std::erase_if(ranges_, [&](const MarkedRange& region) {
      bool has_error = false;
      for (const Assembly::Failure& failure : FailuresAround(region)) {
        if (options_.skips_parse_failures || !Holds(region, failure)) continue;
        has_error = is_region_error_[&failure - assembly_.failures.data()] =
            true;
      }
      return region.range.begin == region.range.end && !has_error;
    });
  }

  std::span<const Assembly::Failure> FailuresAround(
      const MarkedRange& region) const {
    const auto& failures = assembly_.failures;
    return {std::ranges::lower_bound(failures, region.range.begin, {},
                                     &Assembly::Failure::index),
            std::ranges::upper_bound(failures, region.range.end, {},
                                     &Assembly::Failure::index)};
  }

  std::vector<Assembly::Failure> FailuresIn(const MarkedRange& region) const {
    std::vector<Assembly::Failure> failures;
    for (const Assembly::Failure& failure : FailuresAround(region)) {
      if (Holds(region, failure)) failures.push_back(failure);
    }
    return failures;
  }

  const Function* FunctionOf(const MarkedRange& region) const {
    return region.range.begin < assembly_.instructions.size()
               ? image_->FunctionAt(
                     assembly_.instructions[region.range.begin].location)
               : nullptr;
  }

  const Cpu& cpu_;
  const InputOptions& options_;
  Decoder decoder_;
  Assembly assembly_;
  std::optional<AssemblyImage> image_;
  // The regions are the one or the other.
  std::vector<MarkedRange> ranges_;
  FunctionRegions functions_;
  bool is_marked_ = false;
  std::vector<bool>
      is_region_error_;  // For each failure; the rest are warnings.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Program>> ReadAssembly(
    const std::string& name, SourceText source, const Cpu& cpu,
    const InputOptions& options, const FunctionFilter& filter) {
  auto program = std::make_unique<AssemblyProgram>(cpu, options);
  absl::Status status = program->Open(name, std::move(source), filter);
  if (!status.ok()) return status;
  return program;
}

std::string_view CommentOf(const llvm::MCInst& inst) {
  const char* start = inst.getLoc().getPointer();
  if (start == nullptr) return {};
  const std::string_view line(start, std::strcspn(start, "\n"));
  if (const size_t open = line.find("/*"); open != std::string_view::npos) {
    const size_t close = line.find("*/", open);
    return line.substr(
        open, close == std::string_view::npos ? close : close + 2 - open);
  }
  const size_t slashes = line.find("//");
  return slashes == std::string_view::npos ? "" : line.substr(slashes);
}

}  // namespace mca
