#ifndef MCA_INPUT_SOURCE_TEXT_H_
#define MCA_INPUT_SOURCE_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
    size_t offset = 0;
    uint64_t address = 0;
    std::optional<uint64_t> target;  // As the listing spells it.
    bool leaves_function = false;    // A relocation or a name says so.
    bool never_returns = false;      // Likewise, of what it calls.
  };

  // A function of a listing.
  struct Heading {
    size_t offset = 0;
    std::string name;
  };

  std::string text;
  std::vector<std::string> files;
  std::vector<Origin> origins;
  std::vector<Listed> listed;
  std::vector<Heading> headings;
  bool is_intel = false;
  // Whether "10h" and "1b" are numbers. The latter may refer to a label.
  bool has_suffixed_numbers = true;
};

}  // namespace mca

#endif  // MCA_INPUT_SOURCE_TEXT_H_
