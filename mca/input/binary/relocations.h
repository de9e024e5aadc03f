#ifndef MCA_INPUT_BINARY_RELOCATIONS_H_
#define MCA_INPUT_BINARY_RELOCATIONS_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/MachO.h"
#include "llvm/Object/ObjectFile.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"

namespace mca {

// A place that the linker or the loader has yet to fill in.
struct Relocation {
  Location location = 0;
  Location symbol = 0;
  int64_t addend = 0;  // Besides any that the place itself holds.
  RelocationKind kind;
  bool is_local = false;
  // The place holds only a stand-in, and no addend.
  bool replaces = false;
};

// Those of one file. Threads can share it.
class Relocations {
 public:
  explicit Relocations(const InstructionSet& isa) : isa_(isa) {}
  Relocations(const llvm::object::ObjectFile& file, const InstructionSet& isa);

  // Those from `begin` to before `end`, by location.
  std::span<const Relocation> Within(Location begin, Location end) const;
  // Of a symbol that the file does not define, or nothing.
  std::string_view NameAt(Location location) const;

 private:
  void AddTable(const llvm::object::SectionRef& table, Location origin);
  void Add(const llvm::object::RelocationRef& source, Location origin);
  void AddImports(const llvm::object::COFFObjectFile& file);
  void AddImports(const llvm::object::MachOObjectFile& file);
  Location Foreign(std::string_view name);
  Location LocationOfSymbol(const llvm::object::SymbolRef& symbol);

  const InstructionSet& isa_;
  std::vector<Relocation> relocations_;
  absl::flat_hash_map<uint64_t, RelocationKind> kinds_;
  absl::flat_hash_map<std::string_view, Location, std::hash<std::string_view>>
      foreign_;
  absl::flat_hash_map<Location, std::string_view> names_;
  int64_t next_addend_ = 0;  // Mach-O gives one as a relocation of its own.
};

}  // namespace mca

#endif  // MCA_INPUT_BINARY_RELOCATIONS_H_
