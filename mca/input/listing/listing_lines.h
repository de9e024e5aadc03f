// The parts of a line that the dialects have in common.

#ifndef MCA_INPUT_LISTING_LISTING_LINES_H_
#define MCA_INPUT_LISTING_LISTING_LINES_H_

#include <cstdint>
#include <optional>
#include <string>

#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/isa/spelling.h"

namespace mca {

// What a line that starts with an address holds.
struct Entry {
  uint64_t address = 0;
  llvm::StringRef symbol;  // gdb's "main+4".
  llvm::StringRef rest;
};

bool IsPercentages(llvm::StringRef text);
bool ConsumeAddress(llvm::StringRef& text, uint64_t& address);

// "a0: ...", "=> 0x11a0 <+16>: ..." or "0.78 : 1233: ...".
std::optional<Entry> ParseEntry(llvm::StringRef line);

// The name in "00a0 <fnv>:" or in gdb's first line.
std::optional<llvm::StringRef> ParseHeading(llvm::StringRef line);

// Drops comments and idle prefixes, and turns "c0 <fnv+0x20>" into a label that
// starts with `label_prefix`. The address and the name go into `listed`.
std::string RespellListed(llvm::StringRef text, const Spelling& spelling,
                          llvm::StringRef label_prefix,
                          SourceText::Listed& listed);

}  // namespace mca

#endif  // MCA_INPUT_LISTING_LISTING_LINES_H_
