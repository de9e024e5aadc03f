#ifndef MCA_ISA_RELOCATION_H_
#define MCA_ISA_RELOCATION_H_

#include <cstdint>

#include "llvm/ADT/StringRef.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// A relocation's type, or what assembly writes beside a symbol for one, as in
// `x@GOTPCREL` or `%lo(x)`.
struct RelocationKind {
  enum class Use : uint8_t {
    kSymbol,
    kSlot,     // An entry of a table of the linker's, which has the symbol.
    kPage,     // Such an entry with the upper part, for a local symbol.
    kNothing,  // An earlier instruction gave all of the address.
    kBase,     // See Reference::is_base.
    kSubtracted,
    kHint,  // To the linker; it changes no value.
  };

  Use use = Use::kSymbol;
  bool is_pc_relative = false;
  bool is_page_if_local = false;
  // The assembler fills the field in too, and the linker overwrites that.
  bool replaces_field = false;
  int bias = 0;  // An addend that the type implies.
};

// An instruction set's names for them, in upper case, as for MatchesAny(). An
// earlier field comes before a later one.
struct RelocationNames {
  llvm::StringRef hints;
  llvm::StringRef bases;
  llvm::StringRef nothing;
  llvm::StringRef pages;
  llvm::StringRef symbols;  // Despite what `slots` says.
  llvm::StringRef slots = "*GOT* *TLSDESC* *TLSGD* *TLSLD* *TLS_GD* *TLV*";
  llvm::StringRef subtracted = "*_SUBTRACTOR";
  llvm::StringRef pages_if_local;
  llvm::StringRef pc_relative;
  llvm::StringRef replacing;
};

RelocationKind KindOfRelocation(llvm::StringRef name,
                                const RelocationNames& names);

// Whether the linker defines `symbol` as what others are counted from.
bool IsBaseSymbol(llvm::StringRef symbol);

// The slots lie where nothing else does, each at its symbol's location plus
// this.
inline constexpr Location kSlots = uint64_t{1} << 62;

}  // namespace mca

#endif  // MCA_ISA_RELOCATION_H_
