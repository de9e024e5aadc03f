#include "mca/isa/relocation.h"

#include <string>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "mca/isa/opcode_names.h"

namespace mca {

RelocationKind KindOfRelocation(llvm::StringRef name,
                                const RelocationNames& names) {
  using Use = RelocationKind::Use;
  const std::string upper = name.upper();
  const std::pair<llvm::StringRef, Use> uses[] = {
      {names.hints, Use::kHint},           {names.bases, Use::kBase},
      {names.nothing, Use::kNothing},      {names.pages, Use::kPage},
      {names.symbols, Use::kSymbol},       {names.slots, Use::kSlot},
      {names.subtracted, Use::kSubtracted}};
  const bool is_pc_relative = MatchesAny(upper, names.pc_relative);
  // Outside of ELF, a distance counts from the end of its four bytes, or from
  // further on.
  const bool counts_from_end = is_pc_relative && !name.starts_with("R_");
  return {.use = name.ends_with("_NONE") && !name.contains('/')
                     ? Use::kHint
                     : LookUp(upper, uses).value_or(Use::kSymbol),
          .is_pc_relative = is_pc_relative,
          .is_page_if_local = MatchesAny(upper, names.pages_if_local),
          .replaces_field = MatchesAny(upper, names.replacing),
          .bias = counts_from_end ? -4 - NumberAfter(name, "REL32_") : 0};
}

bool IsBaseSymbol(llvm::StringRef symbol) {
  return llvm::is_contained({"_GLOBAL_OFFSET_TABLE_", ".TOC.", "_gp_disp",
                             "__gnu_local_gp", "__ImageBase"},
                            symbol);
}

}  // namespace mca
