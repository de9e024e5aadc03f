#include "mca/input/binary/relocations.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/MachO.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MathExtras.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/flow/image.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"

namespace mca {
namespace {

namespace object = llvm::object;
using Use = RelocationKind::Use;

// Debug information and unwind tables have many, and the code reads neither.
bool IsRead(const object::SectionRef& section) {
  const llvm::StringRef name =
      IfReadable(section.getName()).value_or("").ltrim("._");
  return !name.starts_with("debug") && !name.starts_with("eh_frame");
}

}  // namespace

Relocations::Relocations(const object::ObjectFile& file,
                         const InstructionSet& isa)
    : isa_(isa) {
  if (file.isRelocatableObject()) {
    for (const object::SectionRef& table : file.sections()) {
      const auto section = IfReadable(table.getRelocatedSection());
      if (section && *section != file.section_end() && IsRead(**section))
        AddTable(table, OriginOfSection(**section) + (*section)->getAddress());
    }
  } else if (const auto* elf =
                 llvm::dyn_cast<object::ELFObjectFileBase>(&file)) {
    for (const object::ELFSectionRef table : file.sections()) {
      if ((table.getFlags() & llvm::ELF::SHF_ALLOC) != 0) AddTable(table, 0);
    }
    // Some conventions give a function from elsewhere the address of its stub.
    for (const object::ELFSymbolRef& symbol :
         elf->getDynamicSymbolIterators()) {
      const auto section = IfReadable(symbol.getSection());
      const uint64_t stub = IfReadable(symbol.getAddress()).value_or(0);
      if (section && *section == file.section_end() && stub != 0 &&
          symbol.getELFType() == llvm::ELF::STT_FUNC) {
        names_[stub] = SymbolName(symbol);
      }
    }
  } else if (const auto* coff = llvm::dyn_cast<object::COFFObjectFile>(&file)) {
    AddImports(*coff);
  } else if (const auto* macho =
                 llvm::dyn_cast<object::MachOObjectFile>(&file)) {
    AddImports(*macho);
  }
  std::ranges::sort(relocations_, {}, &Relocation::location);
}

std::span<const Relocation> Relocations::Within(Location begin,
                                                Location end) const {
  const auto first =
      std::ranges::lower_bound(relocations_, begin, {}, &Relocation::location);
  return {first,
          std::find_if(first, relocations_.end(), [&](const Relocation& each) {
            return each.location >= end;
          })};
}

std::string_view Relocations::NameAt(Location location) const {
  const auto found = names_.find(location);
  return found != names_.end() ? found->second : "";
}

void Relocations::AddTable(const object::SectionRef& table, Location origin) {
  for (const object::RelocationRef& relocation : table.relocations())
    Add(relocation, origin);
}

void Relocations::Add(const object::RelocationRef& source, Location origin) {
  const object::ObjectFile& file = *source.getObject();
  const auto [kind, is_new] = kinds_.try_emplace(source.getType());
  llvm::SmallString<48> name;
  if (is_new || !file.isELF()) source.getTypeName(name);
  if (is_new) kind->second = KindOfRelocation(name, isa_.relocation_names());
  if (kind->second.use == Use::kHint) return;
  Relocation relocation = {
      .location = origin + source.getOffset(),
      .addend = std::exchange(next_addend_, 0) + kind->second.bias,
      .kind = kind->second};
  const object::symbol_iterator symbol = source.getSymbol();
  const bool has_symbol = symbol != file.symbol_end();
  if (const auto* macho = llvm::dyn_cast<object::MachOObjectFile>(&file)) {
    if (name.ends_with("_ADDEND")) {
      next_addend_ = llvm::SignExtend64<24>(macho->getPlainRelocationSymbolNum(
          macho->getRelocation(source.getRawDataRefImpl())));
      return;
    }
    // Without a symbol, the place has the address already, or the distance.
    if (!has_symbol && relocation.kind.is_pc_relative) return;
    if (!has_symbol) relocation.symbol = SectionLocation(0);
  }
  if (file.isELF()) {
    const std::optional<int64_t> addend =
        IfReadable(object::ELFRelocationRef(source).getAddend());
    relocation.addend = addend.value_or(0);
    relocation.replaces = addend || (has_symbol && !file.isRelocatableObject());
  }
  if (has_symbol) {
    relocation.symbol = LocationOfSymbol(*symbol);
    relocation.is_local = (IfReadable(symbol->getFlags()).value_or(0) &
                           object::SymbolRef::SF_Global) == 0;
    if (IsBaseSymbol(SymbolName(*symbol))) relocation.kind.use = Use::kBase;
  }
  // What the loader fills in is the symbol's address, whatever it is called.
  if (!file.isRelocatableObject()) relocation.kind = {};
  relocations_.push_back(relocation);
}

void Relocations::AddImports(const object::COFFObjectFile& file) {
  for (const object::ImportDirectoryEntryRef& library :
       file.import_directories()) {
    uint32_t table = 0;
    if (llvm::errorToBool(library.getImportAddressTableRVA(table))) continue;
    // LLVM's own iterator trusts the table to end.
    const object::coff_import_directory_table_entry* entry = nullptr;
    if (llvm::errorToBool(library.getImportTableEntry(entry))) continue;
    const uint32_t names = entry->ImportLookupTableRVA != 0
                               ? uint32_t{entry->ImportLookupTableRVA}
                               : table;
    const unsigned size = file.getBytesInAddress();
    llvm::ArrayRef<uint8_t> bytes;
    for (uint32_t at = 0; relocations_.size() < file.getData().size() / size &&
                          !llvm::errorToBool(file.getRvaAndSizeAsBytes(
                              names + at, size, bytes)) &&
                          bytes.end() <= file.getData().bytes_end();
         at += size) {
      const uint64_t hint =
          NumberIn(llvm::toStringRef(bytes), size, true, true);
      if (hint == 0) break;
      if (hint > UINT32_MAX ||
          llvm::errorToBool(file.getRvaAndSizeAsBytes(hint + 2, 1, bytes)))
        continue;
      const llvm::StringRef name =
          file.getData().substr(bytes.data() - file.getData().bytes_begin());
      relocations_.push_back({.location = file.getImageBase() + table + at,
                              .symbol = Foreign(name.split('\0').first),
                              .replaces = true});
    }
  }
}

// Sections of pointers each have a run of the table of indirect symbols.
void Relocations::AddImports(const object::MachOObjectFile& file) {
  if (!file.is64Bit()) return;
  const llvm::MachO::dysymtab_command table = file.getDysymtabLoadCommand();
  for (const object::SectionRef& each : file.sections()) {
    const llvm::MachO::section_64 section =
        file.getSection64(each.getRawDataRefImpl());
    const uint32_t type = section.flags & llvm::MachO::SECTION_TYPE;
    if (type != llvm::MachO::S_LAZY_SYMBOL_POINTERS &&
        type != llvm::MachO::S_NON_LAZY_SYMBOL_POINTERS)
      continue;
    for (uint64_t i = 0;
         i < section.size / 8 && section.reserved1 + i < table.nindirectsyms;
         ++i) {
      const uint32_t index =
          file.getIndirectSymbolTableEntry(table, section.reserved1 + i);
      if (index >= file.getSymtabLoadCommand().nsyms) continue;
      relocations_.push_back(
          {.location = section.addr + 8 * i,
           .symbol = LocationOfSymbol(*file.getSymbolByIndex(index)),
           .replaces = true});
    }
  }
}

Location Relocations::Foreign(std::string_view name) {
  const Location location =
      foreign_.try_emplace(name, ForeignLocation(foreign_.size()))
          .first->second;
  names_[location] = name;
  return location;
}

Location Relocations::LocationOfSymbol(const object::SymbolRef& symbol) {
  const auto section = IfReadable(symbol.getSection());
  const std::optional<uint64_t> address = IfReadable(symbol.getAddress());
  if (!section || !address || *section == symbol.getObject()->section_end())
    return Foreign(SymbolName(symbol));
  return OriginOfSection(**section) + *address;
}

}  // namespace mca
