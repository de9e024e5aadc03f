#include "mca/input/assembly/line_limits.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mca {
namespace {

constexpr size_t kMostOperators = 2000;

// An expression is parsed and evaluated by recursion.
bool HasDeepExpression(llvm::StringRef line) {
  if (line.size() <= kMostOperators) return false;
  size_t operators = 0;
  bool is_quoted = false;
  for (size_t i = 0; i < line.size() && operators <= kMostOperators; ++i) {
    if (line[i] == '"') is_quoted = !is_quoted;
    if (is_quoted) {
      if (line[i] == '\\') ++i;
    } else if (line[i] == ',' || line[i] == ';') {
      operators = 0;
    } else if (llvm::StringRef("([+-~!*/%<>|&^=").contains(line[i])) {
      ++operators;
    }
  }
  return operators > kMostOperators;
}

// A label's number is the key of a table that reserves the two highest.
bool HasReservedLabel(llvm::StringRef line) {
  line = line.drop_while(llvm::isSpace);
  uint64_t number = 0;
  return !line.empty() && llvm::isDigit(line[0]) &&
         !line.consumeInteger(0, number) && line.ltrim().starts_with(":") &&
         static_cast<uint32_t>(number) >= UINT32_MAX - 1;
}

}  // namespace

absl::Status CheckLines(const std::string& name, std::string_view text) {
  llvm::StringRef line;
  llvm::StringRef rest = text;
  for (size_t number = 1; !rest.empty(); ++number) {
    std::tie(line, rest) = rest.split('\n');
    if (HasDeepExpression(line)) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, ":", number, ": an expression has more than ",
                       kMostOperators, " operators and brackets"));
    }
    if (HasReservedLabel(line)) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, ":", number, ": the label's number is too large"));
    }
  }
  return absl::OkStatus();
}

}  // namespace mca
