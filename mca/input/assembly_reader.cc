#include "mca/input/assembly_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/SMLoc.h"
#include "mca/input/assembly.h"
#include "mca/input/assembly_parser.h"
#include "mca/input/byte_markers.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/layout.h"
#include "mca/input/paths.h"
#include "mca/input/program.h"
#include "mca/input/region_markers.h"
#include "mca/input/source_text.h"
#include "mca/target/cpu.h"
#include "mca/target/decoder.h"
#include "mca/target/machine_instruction.h"

namespace mca {
namespace {

constexpr uint64_t kLongestPadding = 4096;

// The regions of all kinds of marker. Where several kinds enclose the same
// code, there is one region. Call it before the layout changes any size.
std::vector<MarkedRange> MergeMarkers(Assembly& assembly,
                                      const Target& target) {
  std::vector<MarkedRange> regions = std::move(assembly.llvm_regions);
  std::vector<MarkedRange> others = std::move(assembly.osaca_regions);
  const std::vector<MarkedBytes> found =
      FindByteMarkers(assembly.bytes, target.triple());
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

class AssemblyProgram : public Program {
 public:
  AssemblyProgram(const Cpu& cpu, const InputOptions& options)
      : cpu_(cpu), options_(options), decoder_(cpu) {}

  absl::Status Open(const std::string& name, SourceText source,
                    const FunctionFilter& filter) {
    assembly_.source = std::move(source);
    absl::Status parsed =
        ParseAssembly(name, cpu_, decoder_, options_, assembly_);
    if (!parsed.ok()) return parsed;
    marked_ = MergeMarkers(assembly_, *cpu_.target);
    if (options_.assembles_text || !options_.function.empty() ||
        options_.regions != RegionKind::kMarkersOrWhole) {
      outline_ = LayOut(assembly_, cpu_);
    }
    absl::Status status = ChooseRegions(filter);
    if (!status.ok()) return InFile(name, status);
    if (options_.at ||
        (!paths_.empty() && paths_[0].kind != RegionKind::kWhole))
      FindLineEnds();
    if (!options_.at) return absl::OkStatus();
    std::erase_if(marked_, [&](const MarkedRange& region) {
      return !IsChosen(region.range);
    });
    std::erase_if(paths_, [&](const Path& path) {
      return std::ranges::none_of(path.ranges,
                                  [&](Range range) { return IsChosen(range); });
    });
    return parts() != 0 ? absl::OkStatus() : InFile(name, NothingAt());
  }

  size_t parts() const override { return marked_.size() + paths_.size(); }

  std::vector<Region> Read(size_t part, Decoder& decoder) const override {
    std::vector<Region> regions(1);
    Region& region = regions.front();
    Path path;
    if (marked_.empty()) {
      path = paths_[part];
    } else {
      path = {.kind = RegionKind::kMarkers, .ranges = {marked_[part].range}};
      region.name = marked_[part].name;
    }
    for (const Range range : path.ranges) {
      Append(range, path.kind == RegionKind::kLoops ? &decoder : nullptr,
             region.instructions);
    }
    if (options_.markers_miss_expansions && !marked_.empty() &&
        marked_[part].has_begin) {
      std::erase_if(region.instructions, [](const MachineInstruction& each) {
        return !each.inst.getLoc().isValid();
      });
    }
    const Range first = path.ranges.front();
    if (!outline_.has_addresses && !region.instructions.empty()) {
      const uint64_t start = region.instructions.front().placement.address;
      for (MachineInstruction& each : region.instructions) {
        each.placement.address -= start;
      }
    }
    DescribePath(
        path, outline_.steps, [&](uint32_t index) { return PositionOf(index); },
        region);
    const Outline::Function* function = FunctionAt(first.begin);
    if (function != nullptr && first.end <= function->range.end) {
      region.function = Demangle(function->symbol, cpu_.target->triple());
    }
    region.source = SourceOf(assembly_.OffsetOf(first.begin));
    if (options_.finds_source_lines && !assembly_.source.origins.empty()) {
      for (const MachineInstruction& each : region.instructions) {
        region.source_lines.push_back(SourceOf(assembly_.OffsetOf(each)));
      }
    }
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
    return assembly_.warnings;
  }

 private:
  absl::Status ChooseRegions(const FunctionFilter& filter) {
    const RegionKind kind = options_.regions;
    const auto passes = [&](const Outline::Function* function) {
      return function == nullptr ||
             filter.Passes(function->symbol, cpu_.target->triple());
    };
    std::vector<Range> functions;
    for (const Outline::Function& function : outline_.functions) {
      if (passes(&function)) functions.push_back(function.range);
    }
    if (functions.empty() && !options_.function.empty()) {
      return filter.NothingPassed();
    }
    std::erase_if(marked_, [&](const MarkedRange& region) {
      return !UsesMarkers(kind) || !passes(FunctionAt(region.range.begin));
    });
    if (!marked_.empty()) {
      std::erase_if(marked_, [](const MarkedRange& region) {
        return region.range.begin == region.range.end;
      });
      return absl::OkStatus();
    }
    if (kind != RegionKind::kMarkers) {
      const bool is_whole =
          kind == RegionKind::kWhole || kind == RegionKind::kMarkersOrWhole;
      if (is_whole && options_.function.empty()) {
        functions = {{0, static_cast<uint32_t>(assembly_.instructions.size())}};
      }
      if (kind == RegionKind::kAuto) AddPaths(functions, RegionKind::kLoops);
      if (paths_.empty()) AddPaths(functions, KindWithoutMarkers(kind));
    }
    return paths_.empty() ? NoRegions(kind) : absl::OkStatus();
  }

  void AddPaths(const std::vector<Range>& functions, RegionKind kind) {
    for (const Range function : functions) {
      for (Path& path : FindPaths(outline_.steps, function, kind)) {
        paths_.push_back(std::move(path));
      }
    }
  }

  void FindLineEnds() {
    const std::string& text = assembly_.source.text;
    for (size_t at = text.find('\n'); at != std::string::npos;
         at = text.find('\n', at + 1)) {
      line_ends_.push_back(at);
    }
  }

  const Outline::Function* FunctionAt(uint32_t index) const {
    const auto after = std::ranges::upper_bound(
        outline_.functions, index, {},
        [](const Outline::Function& function) { return function.range.begin; });
    return after == outline_.functions.begin() ? nullptr : &after[-1];
  }

  // With a decoder, it adds the padding that execution runs through.
  void Append(Range range, Decoder* decoder,
              std::vector<MachineInstruction>& out) const {
    const std::vector<MachineInstruction>& code = assembly_.instructions;
    if (out.empty()) out.reserve(range.end - range.begin);
    for (uint32_t i = range.begin; i < range.end; ++i) {
      out.push_back(code[i]);
      if (decoder == nullptr || i + 1 == range.end) continue;
      const uint64_t end = code[i].placement.address + code[i].placement.size;
      const uint64_t gap = code[i + 1].placement.address - end;
      if (gap == 0 || gap > kLongestPadding || is_listing()) continue;
      const std::string padding = PaddingOf(gap, cpu_);
      MachineInstruction nop;
      for (size_t at = 0;
           at < padding.size() &&
           decoder->Decode(std::string_view(padding).substr(at), end + at, nop);
           at += nop.placement.size) {
        out.push_back(nop);
      }
    }
  }

  bool is_listing() const { return !assembly_.source.listed.empty(); }

  std::string PositionOf(uint32_t index) const {
    const std::optional<size_t> offset = assembly_.OffsetOf(index);
    if (is_listing() || !offset) {
      return absl::StrCat(
          "0x", absl::Hex(assembly_.instructions[index].placement.address));
    }
    return absl::StrCat("line ", LineAt(*offset));
  }

  size_t LineAt(size_t offset) const {
    return std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() +
           1;
  }

  bool IsChosen(Range range) const {
    for (uint32_t i = range.begin; i < range.end; ++i) {
      const Placement& place = assembly_.instructions[i].placement;
      const std::optional<size_t> offset = assembly_.OffsetOf(i);
      const uint64_t at = options_.at.value_or(0);
      if (is_listing() || !offset ? at - place.address < place.size
                                  : at == LineAt(*offset)) {
        return true;
      }
    }
    return false;
  }

  // Compilers give line 0 to code that stands for no line in particular.
  std::string SourceOf(std::optional<size_t> offset) const {
    const SourceText& source = assembly_.source;
    const auto after = std::ranges::upper_bound(
        source.origins, offset.value_or(0), {}, &SourceText::Origin::offset);
    if (after == source.origins.begin() || after[-1].line == 0) return "";
    return SourceLine(source.files[after[-1].file], after[-1].line);
  }

  const Cpu& cpu_;
  const InputOptions& options_;
  Decoder decoder_;
  Assembly assembly_;
  Outline outline_;
  // The regions are the one or the other.
  std::vector<MarkedRange> marked_;
  std::vector<Path> paths_;
  std::vector<size_t> line_ends_;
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
