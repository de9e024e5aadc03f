#include "mca/input/binary/object_files.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/MachOUniversal.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {
namespace {

namespace object = llvm::object;

// Above what zlib can reach.
constexpr uint64_t kMostCompression = 2000;
constexpr size_t kMostMembersNamed = 5;

// LLVM's iterators trust the size, the entry size and the link of these tables.
// It also allocates whatever a compressed section claims to need.
template <typename ElfType>
llvm::Error CheckTables(const object::ELFObjectFile<ElfType>& file) {
  const object::ELFFile<ElfType>& elf = file.getELFFile();
  auto sections = elf.sections();
  if (!sections) return sections.takeError();
  for (const auto& section : *sections) {
    if ((section.sh_flags & llvm::ELF::SHF_COMPRESSED) != 0) {
      auto bytes = elf.getSectionContents(section);
      if (!bytes) return bytes.takeError();
      typename ElfType::Chdr header = {};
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

// With -flto, GCC writes sections of its own, and code only if it is asked to.
bool IsIntermediate(const object::ObjectFile& file) {
  bool has_own_sections = false;
  for (const object::SectionRef& section : file.sections()) {
    if (section.isText() && section.getSize() != 0) return false;
    has_own_sections |=
        IfReadable(section.getName()).value_or("").starts_with(".gnu.lto_");
  }
  return has_own_sections;
}

struct Objects {
  std::vector<ObjectFile> files;
  // Members that hold a compiler's intermediate code, and why the first is no
  // use.
  std::vector<std::string> intermediate;
  absl::Status refusal;
};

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
  const auto leave_out = [&](const char* reason) {
    objects.intermediate.push_back(member);
    const absl::Status refusal = absl::InvalidArgumentError(reason);
    objects.refusal.Update(member.empty() ? refusal : InFile(member, refusal));
    return absl::OkStatus();
  };
  switch (llvm::identify_magic(buffer.getBuffer())) {
    case llvm::file_magic::archive:
      return OpenArchive(buffer, objects);
    case llvm::file_magic::macho_universal_binary:
      return OpenUniversal(buffer, objects);
    case llvm::file_magic::bitcode:
      return leave_out(
          "this is LLVM bitcode, not machine code: compile it without -flto or "
          "-emit-llvm");
    default:
      break;
  }
  auto file = object::ObjectFile::createObjectFile(buffer);
  if (!file) return Damaged(file.takeError());
  if (llvm::Error error = CheckTables(**file)) return Damaged(std::move(error));
  if (IsIntermediate(**file)) {
    return leave_out(
        "this is GCC's intermediate code, not machine code: compile it without "
        "-flto");
  }
  objects.files.push_back({std::move(*file), member});
  return absl::OkStatus();
}

}  // namespace

absl::Status Damaged(llvm::Error error) {
  if (!error) return absl::OkStatus();
  return absl::InvalidArgumentError("the binary is truncated or damaged: " +
                                    llvm::toString(std::move(error)));
}

absl::StatusOr<ObjectFiles> OpenObjects(const Input& input) {
  Objects objects;
  absl::Status status = Open({input.bytes, input.name}, "", objects);
  if (!status.ok()) return status;
  if (objects.files.empty()) {
    objects.refusal.Update(
        absl::InvalidArgumentError("the archive holds no object files"));
    return objects.refusal;
  }
  ObjectFiles result = {.files = std::move(objects.files)};
  if (const size_t count = objects.intermediate.size(); count != 0) {
    objects.intermediate.resize(std::min(count, kMostMembersNamed));
    result.warnings.push_back(absl::StrCat(
        "members that were compiled with -flto hold no machine code, and are "
        "left out: ",
        absl::StrJoin(objects.intermediate, ", "),
        count > kMostMembersNamed
            ? absl::StrCat(" and ", count - kMostMembersNamed, " more")
            : ""));
  }
  return result;
}

}  // namespace mca
