#ifndef MCA_INPUT_ASSEMBLY_LAYOUT_H_
#define MCA_INPUT_ASSEMBLY_LAYOUT_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "llvm/MC/MCAsmBackend.h"
#include "mca/cpu/cpu.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/symbol_values.h"
#include "mca/input/flow/image.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// Where the parts of a text lie.
struct Layout {
  // A run of bytes in a section.
  struct Item {
    enum class Kind : uint8_t { kInstruction, kPadding, kBytes, kValue, kGap };

    Location location = 0;
    uint64_t size = 0;
    Kind kind = Kind::kInstruction;
    uint32_t index = 0;  // Of the instruction or the piece.
  };

  std::vector<Item> items;          // By location.
  std::vector<Function> functions;  // Likewise.
  // The numbers that the program holds, where a listing or an expression says.
  absl::flat_hash_map<Location, uint64_t> values;
  std::vector<bool> is_constant;  // By section.
  // Whether the text says where its instructions lie, by address or alignment.
  bool has_addresses = false;
  bool is_for_llvm = false;  // And not for GNU's assembler.
};

std::unique_ptr<llvm::MCAsmBackend> MakeBackend(const Cpu& cpu);

// Gives the instructions the addresses that an assembler would choose, with
// each branch as short as its distance allows, and their references.
Layout LayOutAssembly(Assembly& assembly, const Cpu& cpu,
                      SymbolValues& symbols);

// The same with the addresses that a listing shows.
Layout LayOutListing(Assembly& assembly, const InstructionSet& isa,
                     SymbolValues& symbols);

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_LAYOUT_H_
