#include "mca/input/binary/function_starts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugFrame.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/MachO.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MathExtras.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/flow/image.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

namespace object = llvm::object;
using Starts = std::vector<FunctionStart>;

void AddSymbol(const object::SymbolRef& symbol, const InstructionSet& isa,
               CodeMap& map) {
  const object::ObjectFile& file = *symbol.getObject();
  const auto section = IfReadable(symbol.getSection());
  if (!section || *section == file.section_end() || !(*section)->isText())
    return;
  const std::optional<uint64_t> address = IfReadable(symbol.getAddress());
  if (!address) return;
  const llvm::StringRef name = SymbolName(symbol);
  FunctionStart start = {.location = OriginOfSection(**section) + *address,
                         .symbol = name};
  const uint32_t flags = IfReadable(symbol.getFlags()).value_or(0);
  bool is_function =
      IfReadable(symbol.getType()) == object::SymbolRef::ST_Function;
  if (file.isELF()) {
    if (const auto mapping =
            name.starts_with("$") ? isa.MappingOf(name) : std::nullopt) {
      map.mappings.emplace_back(start.location, *mapping);
      return;
    }
    const object::ELFSymbolRef own(symbol);
    start.size = own.getSize();
    if (own.getELFType() == llvm::ELF::STT_OBJECT && start.size != 0) {
      map.mappings.push_back({start.location, {.is_data = true}});
      map.mappings.push_back({start.location + start.size, {}});
      return;
    }
    start.is_resolver = own.getELFType() == llvm::ELF::STT_GNU_IFUNC;
    is_function |= start.is_resolver;
  }
  // LLVM takes the bit for the mode out of a plain function's address.
  if (is_function) {
    start.state = isa.StateOfFunction(
        *address | ((flags & object::SymbolRef::SF_Thumb) != 0 ? 1 : 0));
    if (start.state) start.location &= ~Location{1};
  }
  if ((is_function || (flags & object::SymbolRef::SF_Global) != 0) &&
      !(file.isMachO() && name.starts_with("ltmp"))) {
    map.starts.push_back(start);
  }
}

llvm::StringRef ContentsOf(const object::ObjectFile& file, llvm::StringRef name,
                           uint64_t* address = nullptr) {
  for (const object::SectionRef& section : file.sections()) {
    if (IfReadable(section.getName()) != name) continue;
    if (address != nullptr) *address = section.getAddress();
    return IfReadable(section.getContents()).value_or("");
  }
  return "";
}

// An entry can be for a further piece of a function, and then starts none.
bool IsChained(const object::COFFObjectFile& file, const char* entry,
               size_t size) {
  constexpr uint32_t kFragment = 2;
  constexpr uint8_t kChainFlag = 4 << 3;
  const uint32_t unwind = llvm::support::endian::read32le(entry + size - 4);
  if (size == 8) return unwind % 4 == kFragment;
  llvm::ArrayRef<uint8_t> info;
  return unwind % 2 != 0 ||
         (!llvm::errorToBool(file.getRvaAndSizeAsBytes(unwind, 1, info)) &&
          (info.front() & kChainFlag) != 0);
}

void AddCoffStarts(const object::COFFObjectFile& file, Starts& starts) {
  for (const object::ExportDirectoryEntryRef& entry :
       file.export_directories()) {
    uint32_t offset = 0;
    llvm::StringRef name;
    if (!llvm::errorToBool(entry.getExportRVA(offset)) &&
        !llvm::errorToBool(entry.getSymbolName(name))) {
      starts.push_back({file.getImageBase() + offset, 0, name});
    }
  }
  const size_t size =
      file.getMachine() == llvm::COFF::IMAGE_FILE_MACHINE_AMD64 ? 12 : 8;
  const llvm::StringRef table = ContentsOf(file, ".pdata");
  for (size_t at = 0; at + size <= table.size(); at += size) {
    if (IsChained(file, table.data() + at, size)) continue;
    starts.push_back({file.getImageBase() +
                      llvm::support::endian::read32le(table.data() + at)});
  }
}

void AddMachOParts(const object::MachOObjectFile& file, CodeMap& map) {
  Location origin = file.isRelocatableObject() ? SectionLocation(0) : 0;
  for (const auto& command : file.load_commands()) {
    if (command.C.cmd != llvm::MachO::LC_SEGMENT_64 ||
        file.isRelocatableObject())
      continue;
    const auto segment = file.getSegment64LoadCommand(command);
    if (segment.fileoff != 0 || segment.filesize == 0) continue;
    origin = segment.vmaddr;
    for (const uint64_t offset : file.getFunctionStarts())
      map.starts.push_back({origin + offset});
  }
  const llvm::MachO::linkedit_data_command table =
      file.getDataInCodeLoadCommand();
  for (uint32_t i = 0;
       i < table.datasize / sizeof(llvm::MachO::data_in_code_entry); ++i) {
    const auto entry = file.getDataInCodeTableEntry(table.dataoff, i);
    map.mappings.push_back({origin + entry.offset, {.is_data = true}});
    map.mappings.push_back({origin + entry.offset + entry.length, {}});
  }
}

void AddUnwindStarts(llvm::DWARFContext& dwarf, Starts& starts) {
  const auto frames = IfReadable(dwarf.getEHFrame());
  if (!frames) return;
  for (const llvm::dwarf::FrameEntry& entry : **frames) {
    if (const auto* frame = llvm::dyn_cast<llvm::dwarf::FDE>(&entry))
      starts.push_back({frame->getInitialLocation(), frame->getAddressRange()});
  }
}

// Arm's index has a distance of 31 bits to each function. The linker leaves out
// those that unwind as the one before.
void AddIndexedStarts(const object::ObjectFile& file, Starts& starts) {
  uint64_t address = 0;
  const llvm::StringRef table = ContentsOf(file, ".ARM.exidx", &address);
  for (size_t at = 0; at + 8 <= table.size(); at += 8) {
    const uint64_t distance =
        NumberIn(table.substr(at), 4, false, file.isLittleEndian());
    starts.push_back(
        {.location =
             (address + at + llvm::SignExtend64<31>(distance)) & ~Location{1},
         .is_leftover = true});
  }
}

// Go keeps a table of its functions for its own use, so stripping leaves it.
// This is its form from version 1.18 on.
void AddGoStarts(const object::ObjectFile& file, Starts& starts) {
  const llvm::StringRef table =
      ContentsOf(file, file.isMachO() ? "__gopclntab" : ".gopclntab");
  const llvm::DataExtractor data(table, file.isLittleEndian(),
                                 file.getBytesInAddress());
  uint64_t at = 0;
  if (data.getU32(&at) >> 1 != 0xfffffff0 >> 1) return;
  const auto field = [&](int index) {
    uint64_t offset = 8 + index * data.getAddressSize();
    return data.getAddress(&offset);
  };
  uint64_t text = field(2);
  if (text == 0) ContentsOf(file, file.isMachO() ? "__text" : ".text", &text);
  at = field(7);
  for (uint64_t i = 0; i < field(0) && data.isValidOffsetForDataOfSize(at, 8);
       ++i) {
    const uint64_t entry = text + data.getU32(&at);
    uint64_t name_field = field(7) + data.getU32(&at) + 4;
    uint64_t name = field(3) + data.getU32(&name_field);
    starts.push_back({entry, 0, data.getCStrRef(&name)});
  }
}

}  // namespace

CodeMap MapCode(const object::ObjectFile& file, const InstructionSet& isa,
                absl::FunctionRef<llvm::DWARFContext&()> dwarf) {
  CodeMap map;
  for (const object::SymbolRef& symbol : file.symbols())
    AddSymbol(symbol, isa, map);
  const bool is_stripped = map.starts.empty() && !file.isRelocatableObject();
  if (is_stripped) AddGoStarts(file, map.starts);
  if (const auto* elf = llvm::dyn_cast<object::ELFObjectFileBase>(&file)) {
    if (is_stripped) {
      AddUnwindStarts(dwarf(), map.starts);
      AddIndexedStarts(file, map.starts);
    }
    for (const object::SymbolRef& symbol : elf->getDynamicSymbolIterators())
      AddSymbol(symbol, isa, map);
  } else if (const auto* macho =
                 llvm::dyn_cast<object::MachOObjectFile>(&file)) {
    AddMachOParts(*macho, map);
  } else if (const auto* coff = llvm::dyn_cast<object::COFFObjectFile>(&file);
             coff != nullptr && !file.isRelocatableObject()) {
    AddCoffStarts(*coff, map.starts);
  }
  // Of several names for an address, the shortest is usually the public one.
  std::ranges::sort(map.starts, {}, [](const FunctionStart& start) {
    return std::tuple(start.location, start.symbol.empty(), !start.is_resolver,
                      start.size == 0, start.symbol.size(), start.symbol);
  });
  map.starts.erase(
      std::ranges::unique(map.starts, {}, &FunctionStart::location).begin(),
      map.starts.end());
  // Where data ends and other data starts, or a mode is named, that counts.
  std::ranges::sort(map.mappings, {}, [](const auto& mapping) {
    return std::tuple(mapping.first, mapping.second.state == 0,
                      !mapping.second.is_data);
  });
  map.mappings.erase(
      std::ranges::unique(map.mappings, {},
                          [](const auto& mapping) { return mapping.first; })
          .begin(),
      map.mappings.end());
  return map;
}

}  // namespace mca
