#include "mca/input/function_filter.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/TargetParser/Triple.h"

namespace mca {

std::string Demangle(std::string_view symbol, const llvm::Triple& triple) {
  if (triple.isOSBinFormatMachO() && symbol.starts_with('_')) {
    symbol.remove_prefix(1);
  }
  std::string name = llvm::demangle(symbol);
  // Rust ends a name with a hash, which changes from build to build.
  constexpr size_t kHashSize = 16;
  const auto [path, hash] = llvm::StringRef(name).rsplit("::h");
  if (hash.size() == kHashSize && llvm::all_of(hash, llvm::isHexDigit)) {
    name.resize(path.size());
  }
  return name;
}

absl::StatusOr<FunctionFilter> FunctionFilter::Create(
    const std::string& pattern) {
  FunctionFilter filter;
  filter.pattern_ = pattern;
  std::string error;
  if (!pattern.empty() && !filter.regex_.emplace(pattern).isValid(error)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "-function='", pattern, "' is not a regular expression: ", error));
  }
  return filter;
}

bool FunctionFilter::Passes(std::string_view symbol,
                            const llvm::Triple& triple) const {
  return !regex_ || regex_->match(symbol) ||
         regex_->match(Demangle(symbol, triple));
}

absl::Status FunctionFilter::NothingPassed(bool is_stripped) const {
  if (!regex_) return absl::InvalidArgumentError("no instructions to analyse");
  return absl::NotFoundError(absl::StrCat(
      "no function's name matches '", pattern_, "'",
      is_stripped ? "; the file is stripped, so try an address with -at" : ""));
}

}  // namespace mca
