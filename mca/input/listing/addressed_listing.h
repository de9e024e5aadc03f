#ifndef MCA_INPUT_LISTING_ADDRESSED_LISTING_H_
#define MCA_INPUT_LISTING_ADDRESSED_LISTING_H_

#include <cstddef>
#include <optional>
#include <string>

#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/listing/listing_lines.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/spelling.h"
#include "mca/target/target.h"

namespace mca {

// Listings with an address on each line: those of objdump, llvm-objdump, gdb
// and perf's --stdio.
class AddressedListing {
 public:
  // The arguments must outlive it.
  AddressedListing(const InstructionSet& isa, SourceText& result)
      : target_(isa.target()), spelling_(isa.spelling()), result_(result) {}

  void AddLine(llvm::StringRef line);

 private:
  void BeginFunction(llvm::StringRef name);
  void AddOrigin(llvm::StringRef line);
  void AddEntry(Entry entry);
  void AddRelocation(const Entry& entry);
  std::string TakeBytes(llvm::StringRef& text);

  const Target& target_;
  const Spelling& spelling_;
  SourceText& result_;
  llvm::StringRef function_;
  llvm::StringRef mode_;
  std::optional<unsigned> dialect_;
  // Among the listed lines. GNU objdump goes on with its bytes on further ones.
  size_t last_instruction_ = 0;
};

}  // namespace mca

#endif  // MCA_INPUT_LISTING_ADDRESSED_LISTING_H_
