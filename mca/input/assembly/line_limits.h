#ifndef MCA_INPUT_ASSEMBLY_LINE_LIMITS_H_
#define MCA_INPUT_ASSEMBLY_LINE_LIMITS_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace mca {

// Refuses the lines that LLVM's assembler would crash on.
absl::Status CheckLines(const std::string& name, std::string_view text);

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_LINE_LIMITS_H_
