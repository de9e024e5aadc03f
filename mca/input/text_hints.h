#ifndef MCA_INPUT_TEXT_HINTS_H_
#define MCA_INPUT_TEXT_HINTS_H_

#include <string_view>

#include "absl/status/status.h"
#include "mca/isa/registry.h"

namespace mca {

// What a listing's header or a compiler's directives say about the target.
FileTarget TargetOfText(std::string_view text);

// For a text that did not parse: one error that says what it is instead, such
// as C or LLVM IR, or OK if nothing is recognised.
absl::Status CheckIsAssembly(std::string_view text);

}  // namespace mca

#endif  // MCA_INPUT_TEXT_HINTS_H_
