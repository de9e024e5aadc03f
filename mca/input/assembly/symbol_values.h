#ifndef MCA_INPUT_ASSEMBLY_SYMBOL_VALUES_H_
#define MCA_INPUT_ASSEMBLY_SYMBOL_VALUES_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSymbol.h"
#include "mca/input/assembly/assembly.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"

namespace mca {

// The values of a text's expressions, with each symbol at its location.
class SymbolValues {
 public:
  // What an operand or an item of data comes to.
  struct Term {
    uint64_t value = 0;
    // The first symbol in it, if any, and how the linker is to treat that.
    std::optional<Location> symbol;
    RelocationKind kind;
    bool is_local = false;
  };

  // The arguments must outlive it.
  SymbolValues(const InstructionSet& isa, llvm::MCContext& context)
      : isa_(isa), context_(context) {}

  // A label that may have moved since.
  void Place(const Assembly::Piece& label, Location location) {
    labels_[label.symbol] = {location, !label.is_global};
  }
  // A symbol that is no label gets a location of its own.
  Term Evaluate(const llvm::MCExpr& expression);
  Location Foreign(std::string_view name);
  std::string_view NameAt(Location location) const;

 private:
  uint64_t Evaluate(const llvm::MCExpr& expression, Term& term, int& budget);
  uint64_t EvaluateSymbol(const llvm::MCSymbol& symbol, Term& term,
                          int& budget);
  void Specify(uint32_t specifier, bool is_prefix, Term& term);

  const InstructionSet& isa_;
  llvm::MCContext& context_;
  absl::flat_hash_map<const llvm::MCSymbol*, std::pair<Location, bool>> labels_;
  absl::flat_hash_map<std::string_view, Location, std::hash<std::string_view>>
      foreign_;
  absl::flat_hash_map<Location, std::string_view> names_;
  absl::flat_hash_map<uint32_t, RelocationKind> kinds_;
};

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_SYMBOL_VALUES_H_
