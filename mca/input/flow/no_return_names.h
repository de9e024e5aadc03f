#ifndef MCA_INPUT_FLOW_NO_RETURN_NAMES_H_
#define MCA_INPUT_FLOW_NO_RETURN_NAMES_H_

#include <string_view>

#include "llvm/TargetParser/Triple.h"

namespace mca {

// Whether a symbol is a function of a language's own libraries that never
// returns. Some names, such as `err`, are free for a program to use too, and
// count only if the function `is_foreign`.
bool NeverReturns(std::string_view symbol, bool is_foreign,
                  const llvm::Triple& triple);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_NO_RETURN_NAMES_H_
