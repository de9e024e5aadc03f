#include "mca/input/binary/object_image.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/DebugInfo/DIContext.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Error.h"
#include "mca/cpu/cpu.h"
#include "mca/input/binary/function_starts.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/binary/relocations.h"
#include "mca/input/flow/image.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"
#include "mca/target/fatal_errors.h"

namespace mca {
namespace {

namespace object = llvm::object;
using Use = RelocationKind::Use;

// Less than this between one function's end and the next is alignment.
constexpr uint64_t kLongestPadding = 64;

}  // namespace

absl::StatusOr<std::unique_ptr<ObjectImage>> ObjectImage::Create(
    ObjectFile file, const Cpu& cpu, const InputOptions& options) {
  std::unique_ptr<ObjectImage> image(
      new ObjectImage(std::move(file), cpu, options));
  absl::Status status = image->AddSections();
  if (!status.ok()) return status;
  CodeMap map =
      MapCode(*image->file_.object, *cpu.isa,
              [&]() -> llvm::DWARFContext& { return image->dwarf(); });
  image->mappings_ = std::move(map.mappings);
  for (const Section& section : image->sections_) {
    if (section.is_code) image->Divide(section, map.starts);
  }
  return image;
}

std::unique_ptr<ObjectImage> ObjectImage::OfBytes(std::string_view bytes,
                                                  const Cpu& cpu,
                                                  const InputOptions& options) {
  std::unique_ptr<ObjectImage> image(new ObjectImage({}, cpu, options));
  const Location start = SectionLocation(0);
  image->sections_.push_back(
      {.location = start, .bytes = bytes, .is_code = true});
  if (!bytes.empty())
    image->mutable_functions().push_back(
        {.begin = start, .end = start + bytes.size()});
  return image;
}

absl::Status ObjectImage::AddSections() {
  const object::ObjectFile& file = *file_.object;
  is_relocatable_ = file.isRelocatableObject();
  has_short_addresses_ = !is_relocatable_ && file.getBytesInAddress() == 4;
  if (!is_relocatable_) offset_table_ = 0;
  const bool points_at_stubs_table =
      !cpu_.isa->conventions().keeps_table_pointer;
  for (const object::SectionRef& section : file.sections()) {
    if (section.isVirtual() || section.isDebugSection() ||
        (file.isELF() &&
         (object::ELFSectionRef(section).getFlags() & llvm::ELF::SHF_ALLOC) ==
             0 &&
         !section.isText())) {
      continue;
    }
    llvm::Expected<llvm::StringRef> contents = section.getContents();
    if (!contents && section.isText()) return Damaged(contents.takeError());
    const llvm::StringRef bytes = IfReadable(std::move(contents)).value_or("");
    const llvm::StringRef name = IfReadable(section.getName()).value_or("");
    const Location location = OriginOfSection(section) + section.getAddress();
    if (offset_table_ &&
        (name == ".got" ? *offset_table_ == 0
                        : name == ".got.plt" && points_at_stubs_table))
      offset_table_ = location;
    if (bytes.empty() || location + bytes.size() < location) continue;
    sections_.push_back(
        {location, bytes, section.getIndex(), section.isText(),
         IsConstantSection(name),
         name.contains("plt") || name.contains("stub") || name == ".glink"});
  }
  std::ranges::sort(sections_, {}, [](const Section& section) {
    return std::tuple(section.location, !section.is_code, section.index);
  });
  // Overlays give several sections one address, and only the first can be
  // found.
  Location end = 0;
  std::erase_if(sections_, [&](const Section& section) {
    if (section.location < end) return true;
    end = section.end();
    return false;
  });
  return absl::OkStatus();
}

// One function from each start to the next.
void ObjectImage::Divide(const Section& section,
                         std::span<const FunctionStart> starts) {
  const auto add = [&](const FunctionStart& start, Location end) {
    Function function = {start.symbol,
                         start.location,
                         end,
                         0,
                         start.is_resolver,
                         start.is_leftover || section.is_stubs,
                         section.is_stubs};
    function.state =
        start.state ? *start.state : cpu_.isa->GuessState(BytesOf(function));
    mutable_functions().push_back(function);
  };
  auto next = std::ranges::lower_bound(starts, section.location, {},
                                       &FunctionStart::location);
  const auto limit = [&] {
    return next != starts.end() ? std::min(next->location, section.end())
                                : section.end();
  };
  if (limit() != section.location)
    add({.location = section.location, .is_leftover = true}, limit());
  while (limit() != section.end()) {
    const FunctionStart& start = *next++;
    const uint64_t room = limit() - start.location;
    const Location end =
        start.location + (start.size == 0 ? room : std::min(room, start.size));
    add(start, end);
    if (limit() - end >= kLongestPadding)
      add({.location = end, .is_leftover = true}, limit());
  }
}

const ObjectImage::Section* ObjectImage::SectionAt(Location location) const {
  const auto after =
      std::ranges::upper_bound(sections_, location, {}, &Section::location);
  return after != sections_.begin() && location < after[-1].end() ? &after[-1]
                                                                  : nullptr;
}

Fetched ObjectImage::Fetch(Location location, CodeState state,
                           Fetcher& fetcher) const {
  const Section* section =
      &sections_[std::min(fetcher.hint, sections_.size() - 1)];
  if (location - section->location >= section->bytes.size())
    section = SectionAt(location);
  if (section == nullptr || !section->is_code) return {};
  fetcher.hint = section - sections_.data();
  std::string_view bytes = section->bytes.substr(location - section->location);
  const InstructionSet& isa = *cpu_.isa;
  if (!mappings_.empty()) {
    const auto after = std::ranges::upper_bound(
        mappings_, location, {},
        [](const auto& mapping) { return mapping.first; });
    if (after != mappings_.end())
      bytes = bytes.substr(0, after->first - location);
    if (after != mappings_.begin() && after[-1].first >= section->location) {
      if (after[-1].second.is_data) return {Content::kData, bytes.size()};
      state = isa.InMode(after[-1].second.state, state);
    }
  }
  if (!options_.reads_annotations && isa.HasAnnotatedState()) state = 0;
  MachineInstruction& instruction = fetcher.buffer;
  if (!fetcher.decoder.Decode(bytes, AddressOf(location), state, instruction)) {
    // Zeros are padding or a trap, wherever they are no instruction.
    const bool is_zero = instruction.encoding().find_first_not_of('\0') ==
                         std::string_view::npos;
    return {is_zero ? Content::kData : Content::kInvalid,
            instruction.placement.size};
  }
  instruction.location = location;
  if (is_relocatable_) Relocate(instruction);
  return {isa.IsPadding(instruction.inst) && !instruction.reference.is_set
              ? Content::kPadding
              : Content::kCode,
          instruction.placement.size, &instruction};
}

void ObjectImage::Relocate(MachineInstruction& instruction) const {
  const std::span<const Relocation> within = relocations().Within(
      instruction.location, instruction.location + instruction.placement.size);
  if (within.empty()) return;
  const Relocation& first = within.front();
  cpu_.isa->Relocate(first.kind, first.symbol, first.addend, first.is_local,
                     first.location - instruction.location, instruction);
}

std::optional<uint64_t> ObjectImage::Read(Location location, unsigned bytes,
                                          bool is_signed) const {
  const Section* section = SectionAt(location);
  const std::span<const Relocation> within =
      relocations().Within(location, location + 1);
  uint64_t value = 0;
  if (within.empty() || !within.front().replaces) {
    if (section == nullptr || section->end() - location < bytes)
      return std::nullopt;
    value = NumberIn(section->bytes.substr(location - section->location), bytes,
                     is_signed, cpu_.target->triple().isLittleEndian());
  }
  for (const Relocation& relocation : within) {
    const uint64_t term = relocation.symbol + relocation.addend;
    if (relocation.kind.use == Use::kSubtracted) value -= term;
    if (relocation.kind.use == Use::kSlot) value += kSlots + relocation.symbol;
    if (relocation.kind.use == Use::kSymbol) value += term;
    if (relocation.kind.is_pc_relative) value -= location;
  }
  return value;
}

bool ObjectImage::IsConstant(Location location) const {
  const Section* section = SectionAt(location);
  // A table of stubs' pointers can have no bytes in the file.
  return section == nullptr || section->is_constant;
}

std::string_view ObjectImage::ForeignNameAt(Location location) const {
  return relocations().NameAt(location);
}

Location ObjectImage::Wrap(uint64_t value) const {
  const bool is_foreign = value >> 60 == ForeignLocation(0) >> 60;
  return has_short_addresses_ && !is_foreign ? static_cast<uint32_t>(value)
                                             : value;
}

uint64_t ObjectImage::AddressOf(Location location) const {
  return offset_table_ ? location : location % SectionLocation(0);
}

std::string ObjectImage::PositionOf(Location location) const {
  return absl::StrCat("0x", absl::Hex(AddressOf(location)));
}

std::optional<Location> ObjectImage::LocationOf(
    uint64_t at, const Function& function) const {
  const Location location = function.begin + (at - AddressOf(function.begin));
  return function.Contains(location) ? std::optional(location) : std::nullopt;
}

std::string_view ObjectImage::BytesOf(const Function& function) const {
  const Section& section = *SectionAt(function.begin);
  return section.bytes.substr(function.begin - section.location,
                              function.end - function.begin);
}

std::string ObjectImage::NameOfUnnamed(const Function& function) const {
  if (file_.object == nullptr) return "";
  return absl::StrCat("sub_", absl::Hex(AddressOf(function.begin)));
}

void ObjectImage::Complete(Region& region) const {
  if (file_.object == nullptr) return;
  region.member = file_.member;
  const std::scoped_lock lock(dwarf_mutex_);
  // Damaged debug information only costs the source lines.
  CatchFatalErrors([&] {
    region.source = SourceOf(region.instructions.front().location);
    if (!options_.finds_source_lines) return;
    std::vector<std::string> lines;
    lines.reserve(region.instructions.size());
    for (const MachineInstruction& each : region.instructions)
      lines.push_back(SourceOf(each.location));
    if (!std::ranges::all_of(lines, &std::string::empty))
      region.source_lines = std::move(lines);
  }).IgnoreError();
}

const Relocations& ObjectImage::relocations() const {
  std::call_once(relocations_once_, [this] {
    // The code can be read without tables that are damaged.
    if (file_.object == nullptr || !CatchFatalErrors([this] {
                                      relocations_.emplace(*file_.object,
                                                           *cpu_.isa);
                                    }).ok())
      relocations_.emplace(*cpu_.isa);
  });
  return *relocations_;
}

std::string ObjectImage::SourceOf(Location location) const {
  const uint64_t address = AddressOf(location);
  // Before the link, sections overlap and cannot tell compile units apart.
  llvm::DWARFUnit* unit =
      is_relocatable_ && dwarf().getNumCompileUnits() == 1
          ? dwarf().getUnitAtIndex(0)
          : static_cast<llvm::DWARFUnit*>(
                dwarf().getCompileUnitForCodeAddress(address));
  const llvm::DWARFDebugLine::LineTable* table =
      unit == nullptr ? nullptr : dwarf().getLineTableForUnit(unit);
  llvm::DILineInfo line;
  if (table == nullptr ||
      !table->getFileLineInfoForAddress(
          {address, SectionAt(location)->index}, /*Approximate=*/false,
          /*CompDir=*/"", llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue,
          line)) {
    return "";
  }
  return line.Line != 0 ? SourceLine(line.FileName, line.Line) : "";
}

llvm::DWARFContext& ObjectImage::dwarf() const {
  if (dwarf_ == nullptr) {
    dwarf_ = llvm::DWARFContext::create(
        *file_.object, llvm::DWARFContext::ProcessDebugRelocations::Process,
        nullptr, "", llvm::consumeError, llvm::consumeError);
  }
  return *dwarf_;
}

}  // namespace mca
