#ifndef MCA_ISA_OPCODE_NAMES_H_
#define MCA_ISA_OPCODE_NAMES_H_

#include <cstddef>
#include <optional>
#include <utility>

#include "llvm/ADT/StringRef.h"

namespace mca {

// Whether `name` matches one of `patterns`, which are globs such as "LD[RU]*"
// or "{ADD,SUB}ri" with blanks between them. It is too slow to ask of each
// instruction: keep the answer for the opcode.
bool MatchesAny(llvm::StringRef name, llvm::StringRef patterns);

// The value of the first row whose patterns match.
template <typename Value, size_t kSize>
std::optional<Value> LookUp(
    llvm::StringRef name,
    const std::pair<llvm::StringRef, Value> (&rows)[kSize]) {
  for (const auto& [patterns, value] : rows) {
    if (MatchesAny(name, patterns)) return value;
  }
  return std::nullopt;
}

// The first number that follows `mark` in `name`, or else 0.
int NumberAfter(llvm::StringRef name, llvm::StringRef mark);

}  // namespace mca

#endif  // MCA_ISA_OPCODE_NAMES_H_
