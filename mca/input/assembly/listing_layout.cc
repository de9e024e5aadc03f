// A listing may hold several sections and files, whose addresses each start
// anew. Each run of rising addresses gets a section's range of locations.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/layout.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/assembly/symbol_values.h"
#include "mca/input/flow/image.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"
#include "mca/model/instruction.h"

namespace mca {
namespace {

using Listed = SourceText::Listed;

constexpr uint64_t kLongestInstruction = 15;

class ListingLayout {
 public:
  ListingLayout(Assembly& assembly, const InstructionSet& isa,
                SymbolValues& symbols)
      : assembly_(assembly),
        source_(assembly.source),
        isa_(isa),
        symbols_(symbols) {}

  Layout Run() && {
    Place();
    for (uint32_t i = 0; i < lines_.size(); ++i)
      Refer(*lines_[i], assembly_.instructions[i]);
    return std::move(layout_);
  }

 private:
  void Place() {
    auto line = source_.listed.begin();
    auto heading = source_.headings.begin();
    uint64_t runs = 0;
    Location origin = 0;  // Of the run: the location of address 0.
    Placement* previous = nullptr;
    for (uint32_t i = 0; i < assembly_.instructions.size(); ++i) {
      const size_t offset = assembly_.OffsetOf(i).value_or(0);
      while (line + 1 != source_.listed.end() && line[1].offset <= offset)
        ++line;
      MachineInstruction& instruction = assembly_.instructions[i];
      Placement& placement = instruction.placement;
      const bool shares_line = !lines_.empty() && lines_.back() == &*line;
      placement.address = shares_line
                              ? previous->address + layout_.items.back().size
                              : line->address;
      lines_.push_back(&*line);
      const uint64_t distance =
          previous != nullptr ? placement.address - previous->address : 0;
      const bool starts_run =
          distance == 0 || distance > INT32_MAX ||
          placement.address + origin - SectionLocation(runs - 1) >=
              SectionLocation(0) / 4 * 3;
      if (starts_run) {
        origin = SectionLocation(runs++) + SectionLocation(0) / 2 -
                 (placement.address & ~uint64_t{UINT32_MAX});
      } else if (distance <= kLongestInstruction &&
                 (!assembly_.instructions[i - 1].is_decoded ||
                  distance < previous->size)) {
        layout_.items.back().size = previous->size = distance;
      }
      instruction.location = origin + placement.address;
      std::optional<std::string_view> symbol;
      for (; heading != source_.headings.end() && heading->offset <= offset;
           ++heading) {
        if (!heading->is_section) symbol = heading->name;
        named_[heading->name].push_back(
            heading->is_section ? origin : instruction.location);
      }
      if (symbol || starts_run) {
        layout_.functions.push_back({.symbol = symbol.value_or(""),
                                     .begin = instruction.location,
                                     .state = instruction.annotations.state});
      }
      layout_.items.push_back({instruction.location,
                               std::max<uint64_t>(placement.size, 1),
                               Layout::Item::Kind::kInstruction, i});
      layout_.functions.back().end =
          instruction.location + layout_.items.back().size;
      previous = &placement;
    }
    // An instruction that is written out can seem longer than it was.
    for (size_t i = 1; i < layout_.functions.size(); ++i) {
      Location& end = layout_.functions[i - 1].end;
      end = std::min(end, layout_.functions[i].begin);
    }
  }

  // Of several with one name, as in an archive, the nearest.
  Location LocationOfName(const std::string& name, Location from) {
    const auto found = named_.find(name);
    if (found == named_.end()) return symbols_.Foreign(name);
    const std::vector<Location>& all = found->second;
    const auto after = std::ranges::lower_bound(all, from);
    return after != all.begin() &&
                   (after == all.end() || from - after[-1] < *after - from)
               ? after[-1]
               : *after;
  }

  void Refer(const Listed& line, MachineInstruction& instruction) {
    const Location origin =
        instruction.location - instruction.placement.address;
    const Flow flow = isa_.TransferOf(instruction).flow;
    const bool is_written = FirstExpression(instruction.inst) != nullptr;
    const bool is_direct = (flow == Flow::kJump || flow == Flow::kCall) &&
                           (is_written || isa_.TargetOf(instruction));
    const uint64_t offset = line.relocation ? line.relocation->address -
                                                  instruction.placement.address
                                            : 0;
    if (line.relocation && offset < instruction.placement.size &&
        !(is_direct && IsLocalName(line.relocation->symbol))) {
      const auto [kind, is_new] = kinds_.try_emplace(line.relocation->type);
      if (is_new)
        kind->second =
            KindOfRelocation(line.relocation->type, isa_.relocation_names());
      RelocationKind own = kind->second;
      const std::string& symbol = line.relocation->symbol;
      if (IsBaseSymbol(symbol)) own.use = RelocationKind::Use::kBase;
      isa_.Relocate(own, LocationOfName(symbol, instruction.location),
                    line.relocation->addend + own.bias, symbol.starts_with('.'),
                    offset, instruction);
    }
    if (instruction.reference.is_set) return;
    if (is_direct)
      return Redirect(TargetOf(line, origin, instruction), instruction);
    if (!line.target) return;
    if (is_written)
      instruction.reference = {.value = origin + *line.target, .is_set = true};
    // A call through a pointer shows what that is to.
    if (line.is_target_in_comment && !line.target_name.empty() &&
        flow != Flow::kNext)
      layout_.values[origin + *line.target] =
          LocationOfName(line.target_name, instruction.location);
  }

  // A branch that the linker has yet to fill in seems to go to itself, or on
  // x86 to the next instruction.
  Location TargetOf(const Listed& line, Location origin,
                    const MachineInstruction& branch) {
    if (!line.target_name.empty() && !IsLocalName(line.target_name))
      return LocationOfName(line.target_name, origin + line.target.value_or(0));
    std::optional<Location> target = isa_.TargetOf(branch);
    if ((!target || target == branch.location) && line.target)
      target = origin + *line.target;
    const uint64_t distance =
        target.value_or(branch.location) - branch.location;
    const uint64_t own_origin = isa_.OriginOf(branch.placement);
    const bool is_blank =
        distance == 0 || (own_origin > 4 && distance <= own_origin);
    return is_blank ? symbols_.Foreign("?") : *target;
  }

  // A reference adds to the distance that the instruction has.
  void Redirect(Location target, MachineInstruction& branch) const {
    branch.reference = {.is_set = true};
    branch.reference.value = target - isa_.TargetOf(branch).value_or(0);
  }

  Assembly& assembly_;
  const SourceText& source_;
  const InstructionSet& isa_;
  SymbolValues& symbols_;
  Layout layout_ = {.has_addresses = true};
  std::vector<const Listed*> lines_;  // For each instruction.
  absl::flat_hash_map<std::string, std::vector<Location>> named_;
  absl::flat_hash_map<std::string, RelocationKind> kinds_;
};

}  // namespace

Layout LayOutListing(Assembly& assembly, const InstructionSet& isa,
                     SymbolValues& symbols) {
  return ListingLayout(assembly, isa, symbols).Run();
}

}  // namespace mca
