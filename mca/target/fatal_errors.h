#ifndef MCA_TARGET_FATAL_ERRORS_H_
#define MCA_TARGET_FATAL_ERRORS_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace mca {

// LLVM ends the process on some input, such as features that do not go
// together. Within `work` that is an error instead. What `work` had allocated
// is then lost, and a lock that it took stays locked.
absl::Status CatchFatalErrors(absl::FunctionRef<void()> work);

}  // namespace mca

#endif  // MCA_TARGET_FATAL_ERRORS_H_
