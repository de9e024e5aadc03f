#include "mca/isa/opcode_names.h"

#include <cstddef>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/GlobPattern.h"

namespace mca {

bool MatchesAny(llvm::StringRef name, llvm::StringRef patterns) {
  for (const llvm::StringRef pattern : llvm::split(patterns, ' ')) {
    // Compiling a pattern costs far more than ruling it out by its start.
    const llvm::StringRef start = pattern.take_until(
        [](char c) { return c == '*' || c == '?' || c == '[' || c == '{'; });
    if (pattern.empty() || !name.starts_with(start)) continue;
    const llvm::StringRef rest = pattern.drop_front(start.size());
    if (rest.empty() ? name == start
                     : rest == "*" || llvm::cantFail(llvm::GlobPattern::create(
                                                         pattern, SIZE_MAX))
                                          .match(name)) {
      return true;
    }
  }
  return false;
}

int NumberAfter(llvm::StringRef name, llvm::StringRef mark) {
  int number = 0;
  for (size_t at = name.find(mark); at != llvm::StringRef::npos && number == 0;
       at = name.find(mark, at + 1)) {
    name.substr(at + mark.size())
        .take_while(llvm::isDigit)
        .getAsInteger(10, number);
  }
  return number;
}

}  // namespace mca
