#ifndef MCA_INPUT_ASSEMBLY_SOURCE_TEXT_H_
#define MCA_INPUT_ASSEMBLY_SOURCE_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace mca {

// Text for LLVM's assembler, with the same line numbers as the input, and what
// the input said besides. Each table is sorted by its offset into the text.
struct SourceText {
  // Where the instructions from here on were compiled from.
  struct Origin {
    size_t offset = 0;
    uint32_t file = 0;  // An index into `files`.
    uint32_t line = 0;
  };

  // An instruction of a listing.
  struct Listed {
    struct Relocation {
      uint64_t address = 0;
      std::string type;
      std::string symbol;
      int64_t addend = 0;
    };

    size_t offset = 0;
    uint64_t address = 0;
    // An address that its operand or its comment shows, and the name there.
    std::optional<uint64_t> target;
    std::string target_name;
    bool is_target_in_comment = false;
    std::optional<Relocation> relocation;
  };

  // A function or a section of a listing.
  struct Heading {
    size_t offset = 0;
    std::string name;
    bool is_section = false;
  };

  std::string text;
  std::vector<std::string> files;
  std::vector<Origin> origins;
  std::vector<Listed> listed;
  std::vector<Heading> headings;
  unsigned dialect = 0;
  // Whether "10h" and "1b" are numbers. The latter may refer to a label.
  bool has_suffixed_numbers = true;
};

// Whether a listing's name is an assembler's own label, or marks a mode.
inline bool IsLocalName(llvm::StringRef symbol) {
  return symbol.starts_with_insensitive(".L") || symbol.starts_with("$");
}

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_SOURCE_TEXT_H_
