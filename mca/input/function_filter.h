#ifndef MCA_INPUT_FUNCTION_FILTER_H_
#define MCA_INPUT_FUNCTION_FILTER_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"

namespace mca {

// A symbol's name as the programmer wrote it.
std::string Demangle(std::string_view symbol, const llvm::Triple& triple);

// Chooses functions by name. Threads can share it.
class FunctionFilter {
 public:
  // An empty `pattern` lets every function pass.
  static absl::StatusOr<FunctionFilter> Create(const std::string& pattern);

  bool Passes(std::string_view symbol, const llvm::Triple& triple) const;
  // The error for an input in which none did.
  absl::Status NothingPassed(bool is_stripped = false) const;

 private:
  std::string pattern_;
  std::optional<llvm::Regex> regex_;
};

}  // namespace mca

#endif  // MCA_INPUT_FUNCTION_FILTER_H_
