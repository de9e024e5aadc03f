#include "mca/input/object_file.h"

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

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/DebugInfo/DIContext.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugFrame.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/ELF.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/MachO.h"
#include "llvm/Object/MachOUniversal.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "mca/input/input_options.h"
#include "mca/input/no_return.h"
#include "mca/input/program.h"

namespace mca {
namespace {

namespace object = llvm::object;
using Objects = std::vector<std::unique_ptr<ObjectFile>>;

// Less than this between one function's end and the next is alignment.
constexpr uint64_t kLongestPadding = 64;
// Above what zlib can reach.
constexpr uint64_t kMostCompression = 2000;

absl::Status Damaged(llvm::Error error) {
  if (!error) return absl::OkStatus();
  return absl::InvalidArgumentError("the binary is truncated or damaged: " +
                                    llvm::toString(std::move(error)));
}

// For names and tables that the code can be read without.
template <typename T>
std::optional<T> IfReadable(llvm::Expected<T> value) {
  return llvm::expectedToOptional(std::move(value));
}

llvm::StringRef NameOf(const object::SymbolRef& symbol) {
  return IfReadable(symbol.getName()).value_or("");
}

struct Start {
  uint64_t address = 0;
  uint64_t size = 0;  // 0 if it is not known.
  std::string_view symbol;
};

using StartsBySection = absl::flat_hash_map<uint64_t, std::vector<Start>>;

void AddSymbol(const object::SymbolRef& symbol, StartsBySection& starts) {
  const object::ObjectFile& file = *symbol.getObject();
  const auto section = IfReadable(symbol.getSection());
  if (!section || *section == file.section_end() || !(*section)->isText())
    return;
  const uint32_t flags = IfReadable(symbol.getFlags()).value_or(0);
  const llvm::StringRef name = NameOf(symbol);
  const std::optional<uint64_t> address = IfReadable(symbol.getAddress());
  const bool is_function =
      IfReadable(symbol.getType()) == object::SymbolRef::ST_Function ||
      (flags & object::SymbolRef::SF_Global) != 0;
  if (!is_function || !address ||
      (file.isMachO() && name.starts_with("ltmp"))) {
    return;
  }
  starts[(*section)->getIndex()].push_back(
      {*address, file.isELF() ? object::ELFSymbolRef(symbol).getSize() : 0,
       name});
}

void AddCoffStarts(const object::COFFObjectFile& file,
                   std::vector<Start>& starts) {
  for (const object::ExportDirectoryEntryRef& entry :
       file.export_directories()) {
    uint32_t offset = 0;
    llvm::StringRef name;
    if (!llvm::errorToBool(entry.getExportRVA(offset)) &&
        !llvm::errorToBool(entry.getSymbolName(name))) {
      starts.push_back({file.getImageBase() + offset, 0, name});
    }
  }
  const size_t entry_size = file.getArch() == llvm::Triple::x86_64 ? 12 : 8;
  for (const object::SectionRef& section : file.sections()) {
    if (IfReadable(section.getName()) != ".pdata") continue;
    const llvm::StringRef table =
        IfReadable(section.getContents()).value_or("");
    for (size_t at = 0; at + entry_size <= table.size(); at += entry_size) {
      starts.push_back({file.getImageBase() +
                        llvm::support::endian::read32le(table.data() + at)});
    }
  }
}

void AddMachOStarts(const object::MachOObjectFile& file,
                    std::vector<Start>& starts) {
  for (const auto& command : file.load_commands()) {
    if (command.C.cmd != llvm::MachO::LC_SEGMENT_64) continue;
    const auto segment = file.getSegment64LoadCommand(command);
    if (segment.fileoff != 0 || segment.filesize == 0) continue;
    for (const uint64_t offset : file.getFunctionStarts()) {
      starts.push_back({segment.vmaddr + offset});
    }
  }
}

void AddUnwindStarts(llvm::DWARFContext& dwarf, std::vector<Start>& starts) {
  const auto frames = IfReadable(dwarf.getEHFrame());
  if (!frames) return;
  for (const llvm::dwarf::FrameEntry& entry : **frames) {
    if (const auto* frame = llvm::dyn_cast<llvm::dwarf::FDE>(&entry)) {
      starts.push_back({frame->getInitialLocation(), frame->getAddressRange()});
    }
  }
}

std::optional<uint64_t> BranchTarget(const object::RelocationRef& relocation,
                                     const object::SectionRef& section) {
  const object::ObjectFile& file = *section.getObject();
  const object::symbol_iterator symbol = relocation.getSymbol();
  if (symbol == file.symbol_end()) return std::nullopt;
  const auto home = IfReadable(symbol->getSection());
  if (!home || *home == file.section_end() || **home != section) {
    return std::nullopt;
  }
  const std::optional<uint64_t> address = IfReadable(symbol->getAddress());
  if (!address || !file.isELF()) return address;
  const std::optional<int64_t> addend =
      IfReadable(object::ELFRelocationRef(relocation).getAddend());
  // x86 counts from the end of the four bytes that are filled in.
  const int bias = file.getArch() == llvm::Triple::x86_64 ? 4 : 0;
  return addend ? *address + *addend + bias : *address;
}

// One function from each start to the next.
void Divide(const FunctionCode& section, std::vector<Start>& starts,
            std::vector<FunctionCode>& functions) {
  const uint64_t section_end = section.address + section.bytes.size();
  starts.push_back({section.address});
  std::erase_if(starts, [&](const Start& start) {
    return start.address < section.address || start.address >= section_end;
  });
  // Of several names for an address, the shortest is usually the public one.
  std::ranges::sort(starts, {}, [](const Start& start) {
    return std::tuple(start.address, start.symbol.empty(), start.size == 0,
                      start.symbol.size(), start.symbol);
  });
  starts.erase(std::ranges::unique(starts, {}, &Start::address).begin(),
               starts.end());
  const auto add = [&](std::string_view symbol, uint64_t begin, uint64_t end) {
    FunctionCode& function = functions.emplace_back(section);
    function.symbol = symbol;
    function.address = begin;
    function.bytes = section.bytes.substr(begin - section.address, end - begin);
  };
  for (size_t i = 0; i < starts.size(); ++i) {
    const Start& start = starts[i];
    const uint64_t next =
        i + 1 < starts.size() ? starts[i + 1].address : section_end;
    const uint64_t room = next - start.address;
    const uint64_t end =
        start.address + (start.size == 0 ? room : std::min(room, start.size));
    add(start.symbol, start.address, end);
    if (next - end >= kLongestPadding) add("", end, next);
  }
}

// LLVM's iterators trust the size, the entry size and the link of these tables.
// It also allocates whatever a compressed section claims to need.
template <typename Layout>
llvm::Error CheckTables(const object::ELFObjectFile<Layout>& file) {
  const object::ELFFile<Layout>& elf = file.getELFFile();
  auto sections = elf.sections();
  if (!sections) return sections.takeError();
  for (const auto& section : *sections) {
    if ((section.sh_flags & llvm::ELF::SHF_COMPRESSED) != 0) {
      auto bytes = elf.getSectionContents(section);
      if (!bytes) return bytes.takeError();
      typename Layout::Chdr header = {};
      std::memcpy(&header, bytes->data(),
                  std::min(sizeof header, bytes->size()));
      if (header.ch_size / kMostCompression > bytes->size()) {
        return llvm::createStringError("a compressed section has a wrong size");
      }
    }
    const auto check = [&](auto entries) -> llvm::Error {
      if (!entries) return entries.takeError();
      return elf.getSection(section.sh_link).takeError();
    };
    const uint32_t type = section.sh_type;
    llvm::Error error =
        type == llvm::ELF::SHT_REL    ? check(elf.rels(section))
        : type == llvm::ELF::SHT_RELA ? check(elf.relas(section))
        : type == llvm::ELF::SHT_SYMTAB || type == llvm::ELF::SHT_DYNSYM
            ? check(elf.symbols(&section))
            : llvm::Error::success();
    if (error) return error;
  }
  return llvm::Error::success();
}

llvm::Error CheckTables(const object::ObjectFile& file) {
  return llvm::TypeSwitch<const object::ObjectFile*, llvm::Error>(&file)
      .Case<object::ELF32LEObjectFile, object::ELF32BEObjectFile,
            object::ELF64LEObjectFile, object::ELF64BEObjectFile>(
          [](const auto* elf) { return CheckTables(*elf); })
      .Default([](const auto*) { return llvm::Error::success(); });
}

absl::Status Open(llvm::MemoryBufferRef buffer, const std::string& member,
                  Objects& objects);

absl::Status OpenArchive(llvm::MemoryBufferRef buffer, Objects& objects) {
  auto archive = object::Archive::create(buffer);
  if (!archive) return Damaged(archive.takeError());
  if ((*archive)->isThin()) {
    return absl::InvalidArgumentError(
        "a thin archive holds no code: name its object files");
  }
  llvm::Error error = llvm::Error::success();
  absl::Status status;
  for (const object::Archive::Child& child : (*archive)->children(error)) {
    auto contents = child.getMemoryBufferRef();
    if (!contents) {
      status = Damaged(contents.takeError());
      break;
    }
    // Rust's metadata and Windows's import stubs hold no code.
    const llvm::file_magic magic = llvm::identify_magic(contents->getBuffer());
    if (magic == llvm::file_magic::unknown ||
        magic == llvm::file_magic::archive ||
        magic == llvm::file_magic::coff_import_library) {
      continue;
    }
    const std::string member = contents->getBufferIdentifier().str();
    status = Open(*contents, member, objects);
    if (status.ok()) continue;
    status = InFile(member, status);
    break;
  }
  status.Update(Damaged(std::move(error)));
  return status;
}

absl::Status OpenUniversal(llvm::MemoryBufferRef buffer, Objects& objects) {
  auto universal = object::MachOUniversalBinary::create(buffer);
  if (!universal) return Damaged(universal.takeError());
  absl::Status status;
  for (const auto& slice : (*universal)->objects()) {
    status.Update(
        Open({buffer.getBuffer().substr(slice.getOffset(), slice.getSize()),
              buffer.getBufferIdentifier()},
             "", objects));
  }
  return status;
}

absl::Status Open(llvm::MemoryBufferRef buffer, const std::string& member,
                  Objects& objects) {
  switch (llvm::identify_magic(buffer.getBuffer())) {
    case llvm::file_magic::archive:
      return OpenArchive(buffer, objects);
    case llvm::file_magic::macho_universal_binary:
      return OpenUniversal(buffer, objects);
    case llvm::file_magic::bitcode:
      return absl::InvalidArgumentError(
          "this is LLVM bitcode, not machine code: compile it without -flto or "
          "-emit-llvm");
    default:
      break;
  }
  auto file = object::ObjectFile::createObjectFile(buffer);
  if (!file) return Damaged(file.takeError());
  if (llvm::Error error = CheckTables(**file)) return Damaged(std::move(error));
  objects.push_back(std::make_unique<ObjectFile>(std::move(*file), member));
  return absl::OkStatus();
}

}  // namespace

absl::Status ObjectFile::AddFunctions(const llvm::MCSubtargetInfo& subtarget,
                                      std::vector<FunctionCode>& functions) {
  const object::ObjectFile& file = *object_;
  StartsBySection starts;
  for (const object::SymbolRef& symbol : file.symbols())
    AddSymbol(symbol, starts);
  std::vector<Start> linked_starts;
  if (file.isRelocatableObject()) {
    for (const object::SectionRef& table : file.sections()) {
      const auto section = IfReadable(table.getRelocatedSection());
      if (!section || *section == file.section_end() || !(*section)->isText()) {
        continue;
      }
      std::vector<Relocation>& relocations =
          relocations_[(*section)->getIndex()];
      for (const object::RelocationRef& relocation : table.relocations()) {
        const object::symbol_iterator symbol = relocation.getSymbol();
        relocations.push_back(
            {(*section)->getAddress() + relocation.getOffset(),
             BranchTarget(relocation, **section),
             symbol != file.symbol_end() && NeverReturns(NameOf(*symbol))});
      }
      std::ranges::sort(relocations, {}, &Relocation::address);
    }
  } else if (const auto* elf =
                 llvm::dyn_cast<object::ELFObjectFileBase>(&file)) {
    if (starts.empty()) AddUnwindStarts(dwarf(), linked_starts);
    for (const object::SymbolRef& symbol : elf->getDynamicSymbolIterators()) {
      AddSymbol(symbol, starts);
    }
    for (const object::ELFPltEntry& stub : elf->getPltEntries(subtarget)) {
      if (stub.Symbol && NeverReturns(NameOf({*stub.Symbol, elf}))) {
        no_returns_.insert(stub.Address);
      }
    }
  } else if (const auto* coff = llvm::dyn_cast<object::COFFObjectFile>(&file)) {
    AddCoffStarts(*coff, linked_starts);
  } else if (const auto* macho =
                 llvm::dyn_cast<object::MachOObjectFile>(&file)) {
    AddMachOStarts(*macho, linked_starts);
  }

  for (const object::SectionRef& section : file.sections()) {
    if (!section.isText() || section.isVirtual()) continue;
    llvm::Expected<llvm::StringRef> contents = section.getContents();
    if (!contents) return Damaged(contents.takeError());
    std::vector<Start>& own = starts[section.getIndex()];
    for (const Start& start : own) {
      if (!file.isRelocatableObject() && NeverReturns(start.symbol)) {
        no_returns_.insert(start.address);
      }
    }
    own.insert(own.end(), linked_starts.begin(), linked_starts.end());
    Divide({.address = section.getAddress(),
            .bytes = *contents,
            .relocations = relocations_[section.getIndex()],
            .file = this,
            .section = section.getIndex()},
           own, functions);
  }
  return absl::OkStatus();
}

std::string ObjectFile::SourceOf(uint64_t section, uint64_t address) {
  // Before the link, sections overlap and cannot tell compile units apart.
  llvm::DWARFUnit* unit = nullptr;
  if (object_->isRelocatableObject() && dwarf().getNumCompileUnits() == 1) {
    unit = dwarf().getUnitAtIndex(0);
  } else {
    unit = dwarf().getCompileUnitForCodeAddress(address);
  }
  const llvm::DWARFDebugLine::LineTable* table =
      unit == nullptr ? nullptr : dwarf().getLineTableForUnit(unit);
  llvm::DILineInfo line;
  if (table == nullptr ||
      !table->getFileLineInfoForAddress(
          {address, section}, /*Approximate=*/false, /*CompDir=*/"",
          llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue, line)) {
    return "";
  }
  return line.Line != 0 ? SourceLine(line.FileName, line.Line) : "";
}

// Damaged debug information only costs the source lines.
llvm::DWARFContext& ObjectFile::dwarf() {
  if (dwarf_ == nullptr) {
    dwarf_ = llvm::DWARFContext::create(
        *object_, llvm::DWARFContext::ProcessDebugRelocations::Process, nullptr,
        "", llvm::consumeError, llvm::consumeError);
  }
  return *dwarf_;
}

absl::StatusOr<Objects> OpenObjects(const Input& input) {
  Objects objects;
  absl::Status status = Open({input.bytes, input.name}, "", objects);
  if (!status.ok()) return status;
  if (objects.empty()) {
    return absl::InvalidArgumentError("the archive holds no object files");
  }
  return objects;
}

}  // namespace mca
