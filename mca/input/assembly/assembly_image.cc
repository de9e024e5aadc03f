#include "mca/input/assembly/assembly_image.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/cpu/cpu.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/layout.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/flow/image.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/instruction.h"

namespace mca {
namespace {

using Item = Layout::Item;

// Longer padding is left out.
constexpr uint64_t kLongestPadding = 4096;

}  // namespace

AssemblyImage::AssemblyImage(Assembly& assembly, const Cpu& cpu,
                             const InputOptions& options)
    : assembly_(assembly),
      cpu_(cpu),
      options_(options),
      symbols_(*cpu.isa, assembly.context->get()),
      layout_(is_listing() ? LayOutListing(assembly, *cpu.isa, symbols_)
                           : LayOutAssembly(assembly, cpu, symbols_)) {
  mutable_functions() = std::move(layout_.functions);
  for (uint32_t i = 0; options.at && i < assembly.instructions.size(); ++i) {
    const Placement& place = assembly.instructions[i].placement;
    const std::optional<size_t> offset = assembly.OffsetOf(i);
    if (is_listing() || !offset ? *options.at - place.address < place.size
                                : *options.at == LineAt(*offset)) {
      chosen_.push_back(i);
    }
  }
}

const Item* AssemblyImage::ItemAt(Location location, size_t& hint) const {
  const std::vector<Item>& items = layout_.items;
  ++hint;
  if (hint >= items.size() || items[hint].location != location)
    hint = std::ranges::upper_bound(items, location, {}, &Item::location) -
           items.begin() - 1;
  return hint < items.size() ? &items[hint] : nullptr;
}

Fetched AssemblyImage::Fetch(Location location, CodeState state,
                             Fetcher& fetcher) const {
  const Item* item = ItemAt(location, fetcher.hint);
  if (item == nullptr) return {};
  const Item* next = item != &layout_.items.back() ? item + 1 : nullptr;
  const uint64_t rest = item->location + item->size - location;
  if (location >= item->location + item->size)
    return {Content::kOmitted, next != nullptr ? next->location - location : 0};
  if (item->kind == Item::Kind::kPadding)
    return FetchPadding(*item, location, state, fetcher);
  if (item->kind != Item::Kind::kInstruction || location != item->location) {
    return {
        item->kind == Item::Kind::kValue ? Content::kData : Content::kOmitted,
        rest};
  }
  const MachineInstruction& instruction = assembly_.instructions[item->index];
  return {cpu_.isa->IsPadding(instruction.inst) && !instruction.reference.is_set
              ? Content::kPadding
              : Content::kCode,
          next != nullptr ? std::min(rest, next->location - location) : rest,
          &instruction};
}

Fetched AssemblyImage::FetchPadding(const Item& item, Location location,
                                    CodeState state, Fetcher& fetcher) const {
  const Fetched data = {Content::kOmitted,
                        item.location + item.size - location};
  if (item.size > kLongestPadding) return data;
  std::string_view bytes;
  {
    const std::optional<std::string_view> features =
        cpu_.isa->PaddingFeatures(state, layout_.is_for_llvm);
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] =
        paddings_.try_emplace({features.value_or(""), item.size});
    if (is_new) {
      llvm::raw_string_ostream out(entry->second);
      MakeBackend(cpu_)->writeNopData(
          out, item.size,
          features ? cpu_.target->MakeSubtarget("", *features).get()
                   : cpu_.subtarget.get());
    }
    bytes = entry->second;
  }
  MachineInstruction& nop = fetcher.buffer;
  if (bytes.size() != item.size ||
      !fetcher.decoder.Decode(bytes.substr(location - item.location),
                              location % SectionLocation(0), state, nop)) {
    return data;
  }
  nop.location = location;
  return {Content::kPadding, nop.placement.size, &nop};
}

std::optional<uint64_t> AssemblyImage::Read(Location location, unsigned bytes,
                                            bool is_signed) const {
  if (const auto found = layout_.values.find(location);
      found != layout_.values.end())
    return found->second;
  size_t hint = 0;
  const Item* item = ItemAt(location, hint);
  if (item == nullptr || item->kind != Item::Kind::kBytes ||
      location - item->location + bytes > item->size)
    return std::nullopt;
  return NumberIn(std::string_view(assembly_.data)
                      .substr(assembly_.pieces[item->index].limit + location -
                              item->location),
                  bytes, is_signed, cpu_.target->triple().isLittleEndian());
}

bool AssemblyImage::IsConstant(Location location) const {
  const uint64_t section = location / SectionLocation(0) - 1;
  return section >= layout_.is_constant.size() || layout_.is_constant[section];
}

// Padding has the place of the instruction after it.
std::string AssemblyImage::PositionOf(Location location) const {
  size_t hint = 0;
  const Item* item = ItemAt(location, hint);
  while (item->kind != Item::Kind::kInstruction &&
         item != &layout_.items.back())
    ++item;
  if (item->kind != Item::Kind::kInstruction) return "the end";
  const std::optional<size_t> offset = assembly_.OffsetOf(item->index);
  if (is_listing() || !offset)
    return absl::StrCat(
        "0x", absl::Hex(assembly_.instructions[item->index].placement.address));
  return absl::StrCat("line ", LineAt(*offset));
}

std::optional<Location> AssemblyImage::LocationOf(
    uint64_t /*at*/, const Function& function) const {
  for (const uint32_t index : chosen_) {
    if (function.Contains(assembly_.instructions[index].location))
      return assembly_.instructions[index].location;
  }
  return std::nullopt;
}

// A line that is left out belongs with the instruction after it, unless a
// label lies between them.
void AssemblyImage::Complete(Region& region) const {
  std::vector<Assembly::Failure> skipped;
  size_t hint = 0;
  for (size_t i = 0;
       !assembly_.failures.empty() && i < region.instructions.size(); ++i) {
    const Item& item = *ItemAt(region.instructions[i].location, hint);
    if (item.kind != Item::Kind::kInstruction) continue;
    const bool follows_on =
        i != 0 && region.instructions[i - 1].location == (&item)[-1].location;
    const auto pieces = std::ranges::equal_range(assembly_.pieces, item.index,
                                                 {}, &Assembly::Piece::index);
    for (const Assembly::Failure& failure : std::ranges::equal_range(
             assembly_.failures, item.index, {}, &Assembly::Failure::index)) {
      const auto is_later = [&](const Assembly::Piece& label) {
        return label.offset > failure.offset;
      };
      if (follows_on || std::ranges::none_of(pieces, is_later))
        skipped.push_back(failure);
    }
  }
  if (!skipped.empty()) region.notes.push_back(NoteOnSkipped(skipped));
  AddPlaces(region);
}

void AssemblyImage::AddPlaces(Region& region) const {
  if (!layout_.has_addresses) {
    const uint64_t start = region.instructions.front().placement.address;
    for (MachineInstruction& each : region.instructions)
      each.placement.address -= start;
  }
  region.source = SourceOf(region.instructions.front());
  if (!options_.finds_source_lines || assembly_.source.origins.empty()) return;
  for (const MachineInstruction& each : region.instructions)
    region.source_lines.push_back(SourceOf(each));
}

std::string AssemblyImage::NoteOnSkipped(
    std::span<const Assembly::Failure> failures) const {
  const std::optional<size_t> offset = failures.front().offset;
  return absl::StrCat(
      "skipped: ", offset ? absl::StrCat("line ", LineAt(*offset)) : "a line",
      failures.size() > 1 ? absl::StrCat(" and ", failures.size() - 1, " more")
                          : "",
      " did not parse");
}

size_t AssemblyImage::LineAt(size_t offset) const {
  std::call_once(line_ends_once_, [this] {
    const std::string& text = assembly_.source.text;
    for (size_t at = text.find('\n'); at != std::string::npos;
         at = text.find('\n', at + 1))
      line_ends_.push_back(at);
  });
  return std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1;
}

// Compilers give line 0 to code that stands for no line in particular.
std::string AssemblyImage::SourceOf(
    const MachineInstruction& instruction) const {
  const SourceText& source = assembly_.source;
  const auto after = std::ranges::upper_bound(
      source.origins, assembly_.OffsetOf(instruction).value_or(0), {},
      &SourceText::Origin::offset);
  if (after == source.origins.begin() || after[-1].line == 0) return "";
  return SourceLine(source.files[after[-1].file], after[-1].line);
}

}  // namespace mca
