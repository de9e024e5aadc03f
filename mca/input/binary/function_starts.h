#ifndef MCA_INPUT_BINARY_FUNCTION_STARTS_H_
#define MCA_INPUT_BINARY_FUNCTION_STARTS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// What a file says about where its functions and its data lie.
struct FunctionStart {
  Location location = 0;
  uint64_t size = 0;  // 0 if it is not known.
  std::string_view symbol;
  std::optional<CodeState> state;
  bool is_resolver = false;
  bool is_leftover = false;
};

struct CodeMap {
  std::vector<FunctionStart> starts;
  // From each location on, up to the next.
  std::vector<std::pair<Location, InstructionSet::Mapping>> mappings;
};

// From symbols and, where the file is stripped, from unwind tables. Both lists
// are sorted, and have one entry for a location.
CodeMap MapCode(const llvm::object::ObjectFile& file, const InstructionSet& isa,
                absl::FunctionRef<llvm::DWARFContext&()> dwarf);

}  // namespace mca

#endif  // MCA_INPUT_BINARY_FUNCTION_STARTS_H_
