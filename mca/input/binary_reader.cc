#include "mca/input/binary_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "mca/input/byte_markers.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/object_file.h"
#include "mca/input/paths.h"
#include "mca/input/program.h"
#include "mca/model/instruction.h"
#include "mca/target/control_flow.h"
#include "mca/target/cpu.h"
#include "mca/target/decoder.h"
#include "mca/target/fatal_errors.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

std::string SymbolOf(const FunctionCode& function) {
  if (!function.symbol.empty() || function.file == nullptr) {
    return std::string(function.symbol);
  }
  return absl::StrCat("sub_", absl::Hex(function.address));
}

// A function's control flow. Few of its instructions are in a region, so they
// are decoded again in place of being kept.
class DecodedFunction {
 public:
  DecodedFunction(const FunctionCode& code, const Target& target,
                  bool tracks_state, Decoder& decoder)
      : code_(code), target_(target), decoder_(decoder) {
    std::vector<std::pair<uint32_t, uint64_t>> branches;
    MachineInstruction next;
    Annotations annotations;
    for (size_t offset = 0; offset < code.bytes.size();
         offset += next.placement.size) {
      entries_.push_back({static_cast<uint32_t>(offset), annotations});
      const bool is_valid = Decode(entries_.size() - 1, next);
      Flow flow = is_valid ? FlowOf(next.inst, target) : Flow::kStop;
      if (flow == Flow::kCall && IsLastCall(next)) flow = Flow::kStop;
      if (HasTarget(flow)) {
        if (const std::optional<uint64_t> address = TargetOf(next)) {
          branches.emplace_back(steps_.size(), *address - code.address);
        }
      }
      steps_.push_back({flow});
      if (!is_valid) ++invalid_;
      if (is_valid && tracks_state)
        target.facts().TrackState(next.inst, annotations);
    }
    for (const auto& [branch, offset] : branches) {
      const uint32_t index = IndexAt(offset);
      if (index < entries_.size() && entries_[index].offset == offset) {
        steps_[branch].target = index;
      }
    }
  }

  std::vector<Path> Paths(RegionKind kind, std::optional<uint64_t> at) const {
    std::vector<Path> paths =
        kind == RegionKind::kMarkers
            ? MarkedPaths()
            : FindPaths(steps_, {0, static_cast<uint32_t>(steps_.size())},
                        kind);
    if (!at) return paths;
    const uint32_t index = IndexAt(*at - code_.address + 1) - 1;
    std::erase_if(paths, [&](const Path& path) {
      return std::ranges::none_of(
          path.ranges, [&](Range range) { return range.Contains(index); });
    });
    return paths;
  }

  Region RegionOf(const Path& path) const {
    Region region;
    size_t invalid = 0;
    for (const Range range : path.ranges) {
      for (uint32_t i = range.begin; i < range.end; ++i) {
        if (Decode(i, region.instructions.emplace_back())) continue;
        region.instructions.pop_back();
        ++invalid;
      }
    }
    DescribePath(
        path, steps_, [&](uint32_t index) { return PositionOf(index); },
        region);
    if (region.is_marked) {
      region.name = "marked at " + PositionOf(path.ranges[0].begin);
      if (path.ranges[0].end == steps_.size())
        region.notes.emplace_back(kNoEndMarker);
    }
    if (invalid != 0) {
      region.notes.push_back(
          absl::StrCat("bytes that are no instruction are left out in ",
                       invalid, " places"));
    }
    return region;
  }

  bool has_invalid_bytes() const { return invalid_ != 0; }

 private:
  struct Entry {
    uint32_t offset = 0;
    Annotations annotations;
  };

  std::vector<Path> MarkedPaths() const {
    std::vector<Path> paths;
    for (const MarkedBytes& marked :
         FindByteMarkers(code_.bytes, target_.triple())) {
      const Range range = {IndexAt(marked.begin), IndexAt(marked.end)};
      if (range.begin < range.end)
        paths.push_back({RegionKind::kMarkers, {range}});
    }
    return paths;
  }

  bool Decode(uint32_t index, MachineInstruction& instruction) const {
    const Entry& entry = entries_[index];
    instruction.annotations = entry.annotations;
    return decoder_.Decode(code_.bytes.substr(entry.offset),
                           code_.address + entry.offset, instruction);
  }

  const Relocation* RelocationIn(const Placement& place) const {
    const auto found = std::ranges::lower_bound(
        code_.relocations, place.address, {}, &Relocation::address);
    const bool is_inside = found != code_.relocations.end() &&
                           found->address < place.address + place.size;
    return is_inside ? &*found : nullptr;
  }

  std::optional<uint64_t> TargetOf(const MachineInstruction& branch) const {
    const Relocation* relocation = RelocationIn(branch.placement);
    return relocation != nullptr ? relocation->target
                                 : TargetAddress(branch, target_);
  }

  bool IsLastCall(const MachineInstruction& call) const {
    if (const Relocation* relocation = RelocationIn(call.placement)) {
      return relocation->never_returns;
    }
    const std::optional<uint64_t> callee = TargetAddress(call, target_);
    return callee && code_.file != nullptr &&
           code_.file->NeverReturnsFrom(*callee);
  }

  uint32_t IndexAt(uint64_t offset) const {
    return std::ranges::lower_bound(entries_, offset, {}, &Entry::offset) -
           entries_.begin();
  }

  std::string PositionOf(uint32_t index) const {
    return absl::StrCat("0x",
                        absl::Hex(code_.address + entries_[index].offset));
  }

  const FunctionCode& code_;
  const Target& target_;
  Decoder& decoder_;
  std::vector<Entry> entries_;
  std::vector<Step> steps_;
  size_t invalid_ = 0;
};

class BinaryProgram : public Program {
 public:
  BinaryProgram(std::vector<std::unique_ptr<ObjectFile>> files,
                std::vector<FunctionCode> functions, const Cpu& cpu,
                const InputOptions& options)
      : files_(std::move(files)),
        functions_(std::move(functions)),
        cpu_(cpu),
        options_(options) {}

  absl::Status ChooseRegions() {
    const RegionKind asked = options_.regions;
    const auto lacks_markers = [&](const FunctionCode& function) {
      return FindByteMarkers(function.bytes, cpu_.target->triple()).empty();
    };
    if (UsesMarkers(asked) && !std::ranges::all_of(functions_, lacks_markers)) {
      std::erase_if(functions_, lacks_markers);
      kind_ = RegionKind::kMarkers;
      return absl::OkStatus();
    }
    if (asked == RegionKind::kMarkers) return NoRegions(asked);
    kind_ = asked == RegionKind::kAuto ? RegionKind::kLoops
                                       : KindWithoutMarkers(asked);
    if (CountRegions(1) != 0) return absl::OkStatus();
    if (options_.at) return NothingAt();
    if (asked != RegionKind::kAuto) return NoRegions(asked);
    kind_ = RegionKind::kWhole;
    return absl::OkStatus();
  }

  size_t parts() const override { return functions_.size(); }

  size_t CountRegions(size_t enough) const override {
    Decoder decoder(cpu_);
    size_t count = 0;
    for (size_t part = 0; part < parts() && count < enough; ++part) {
      count += Decode(part, decoder).Paths(kind_, options_.at).size();
    }
    return count;
  }

  std::vector<Region> Read(size_t part, Decoder& decoder) const override {
    const FunctionCode& code = functions_[part];
    const DecodedFunction function = Decode(part, decoder);
    std::vector<Region> regions;
    for (const Path& path : function.Paths(kind_, options_.at)) {
      Region region = function.RegionOf(path);
      if (region.instructions.empty()) continue;
      region.function = regions.empty()
                            ? Demangle(SymbolOf(code), cpu_.target->triple())
                            : regions.front().function;
      if (code.file != nullptr) {
        region.member = code.file->member();
        const std::scoped_lock lock(mutex_);
        // Damaged debug information only costs the source lines.
        CatchFatalErrors([&] { AddSource(code, region); }).IgnoreError();
      }
      regions.push_back(std::move(region));
    }
    if (function.has_invalid_bytes()) {
      const std::scoped_lock lock(mutex_);
      ++undecoded_functions_;
      first_undecoded_ = std::min(first_undecoded_, part);
    }
    return regions;
  }

  std::vector<std::string> warnings() const override {
    const std::scoped_lock lock(mutex_);
    if (undecoded_functions_ == 0 || !IsLoops(kind_)) return {};
    return {absl::StrCat(
        "loops through bytes that are no instruction are not found; ",
        undecoded_functions_, " of ", parts(),
        " functions have such bytes, the first at 0x",
        absl::Hex(functions_[first_undecoded_].address))};
  }

 private:
  void AddSource(const FunctionCode& code, Region& region) const {
    region.source = code.file->SourceOf(
        code.section, region.instructions.front().placement.address);
    if (!options_.finds_source_lines) return;
    std::vector<std::string> lines;
    lines.reserve(region.instructions.size());
    for (const MachineInstruction& each : region.instructions) {
      lines.push_back(
          code.file->SourceOf(code.section, each.placement.address));
    }
    if (!std::ranges::all_of(lines, &std::string::empty)) {
      region.source_lines = std::move(lines);
    }
  }

  DecodedFunction Decode(size_t part, Decoder& decoder) const {
    return {functions_[part], *cpu_.target, options_.reads_annotations,
            decoder};
  }

  std::vector<std::unique_ptr<ObjectFile>> files_;
  std::vector<FunctionCode> functions_;
  const Cpu& cpu_;
  const InputOptions& options_;
  RegionKind kind_ = RegionKind::kLoops;

  mutable std::mutex mutex_;  // For DWARF, and for what follows.
  mutable size_t undecoded_functions_ = 0;
  mutable size_t first_undecoded_ = SIZE_MAX;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Program>> ReadBinary(
    std::vector<std::unique_ptr<ObjectFile>> files,
    std::vector<FunctionCode> functions, const Cpu& cpu,
    const InputOptions& options, const FunctionFilter& filter) {
  const size_t unnamed =
      std::ranges::count(functions, "", &FunctionCode::symbol);
  const bool is_stripped = !files.empty() && 4 * unnamed > functions.size();
  if (!options.function.empty()) {
    std::erase_if(functions, [&](const FunctionCode& function) {
      return !filter.Passes(SymbolOf(function), cpu.target->triple());
    });
  }
  if (functions.empty()) return filter.NothingPassed(is_stripped);
  if (options.at) {
    std::erase_if(functions, [&](const FunctionCode& function) {
      return *options.at - function.address >= function.bytes.size();
    });
    if (functions.empty()) return NothingAt();
  }
  auto program = std::make_unique<BinaryProgram>(
      std::move(files), std::move(functions), cpu, options);
  absl::Status status = program->ChooseRegions();
  if (!status.ok()) return status;
  return program;
}

}  // namespace mca
