#ifndef MCA_INPUT_OBJECT_FILE_H_
#define MCA_INPUT_OBJECT_FILE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Object/ObjectFile.h"
#include "mca/input/input_options.h"

namespace mca {

// A place in the code that the linker has yet to fill in.
struct Relocation {
  uint64_t address = 0;
  std::optional<uint64_t> target;  // As a branch's, if in the same section.
  bool never_returns = false;      // As a call's.
};

class ObjectFile;

struct FunctionCode {
  std::string_view symbol;  // Empty if it was stripped.
  uint64_t address = 0;
  std::string_view bytes;
  std::span<const Relocation> relocations;  // Its section's, by address.
  ObjectFile* file = nullptr;
  uint64_t section = 0;
};

// An ELF, Mach-O or COFF file, or such a member of an archive.
class ObjectFile {
 public:
  ObjectFile(std::unique_ptr<llvm::object::ObjectFile> object,
             std::string member)
      : object_(std::move(object)), member_(std::move(member)) {}

  const llvm::object::ObjectFile& object() const { return *object_; }
  const std::string& member() const { return member_; }

  // Divides its code by symbols and, where it is stripped, by unwind tables.
  absl::Status AddFunctions(const llvm::MCSubtargetInfo& subtarget,
                            std::vector<FunctionCode>& functions);

  // Of a linked file's function or stub, once the functions are added.
  bool NeverReturnsFrom(uint64_t address) const {
    return no_returns_.contains(address);
  }

  // From DWARF, as in Region::source. Not thread-safe.
  std::string SourceOf(uint64_t section, uint64_t address);

 private:
  llvm::DWARFContext& dwarf();

  std::unique_ptr<llvm::object::ObjectFile> object_;
  std::string member_;
  std::unique_ptr<llvm::DWARFContext> dwarf_;
  absl::node_hash_map<uint64_t, std::vector<Relocation>> relocations_;
  absl::flat_hash_set<uint64_t> no_returns_;
};

// The file itself, an archive's members or a universal binary's slices, of
// which there is at least one. They point into `input`.
absl::StatusOr<std::vector<std::unique_ptr<ObjectFile>>> OpenObjects(
    const Input& input);

}  // namespace mca

#endif  // MCA_INPUT_OBJECT_FILE_H_
