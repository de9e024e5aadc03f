#ifndef MCA_INPUT_BINARY_OBJECT_FILES_H_
#define MCA_INPUT_BINARY_OBJECT_FILES_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Error.h"
#include "mca/input/flow/image.h"
#include "mca/input/input_options.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// An ELF, Mach-O or COFF file, or such a member of an archive.
struct ObjectFile {
  std::unique_ptr<llvm::object::ObjectFile> object;
  std::string member;
};

struct ObjectFiles {
  std::vector<ObjectFile> files;      // At least one.
  std::vector<std::string> warnings;  // About members that are left out.
};

// The file itself, an archive's members or a universal binary's slices. They
// point into `input`.
absl::StatusOr<ObjectFiles> OpenObjects(const Input& input);

absl::Status Damaged(llvm::Error error);

// For names and tables that the code can be read without.
template <typename T>
std::optional<T> IfReadable(llvm::Expected<T> value) {
  return llvm::expectedToOptional(std::move(value));
}

inline llvm::StringRef SymbolName(const llvm::object::SymbolRef& symbol) {
  return IfReadable(symbol.getName()).value_or("");
}

// The sections of a relocatable ELF or COFF file all start at address 0.
inline Location OriginOfSection(const llvm::object::SectionRef& section) {
  const llvm::object::ObjectFile& file = *section.getObject();
  return file.isRelocatableObject()
             ? SectionLocation(file.isMachO() ? 0 : section.getIndex())
             : 0;
}

}  // namespace mca

#endif  // MCA_INPUT_BINARY_OBJECT_FILES_H_
