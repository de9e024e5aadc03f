#include "mca/target/fatal_errors.h"

#include <csetjmp>
#include <mutex>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "llvm/Support/ErrorHandling.h"

namespace mca {
namespace {

thread_local std::jmp_buf* way_out = nullptr;
thread_local std::string cause;

void OnFatalError(void* /*data*/, const char* reason, bool is_crash) {
  if (way_out == nullptr) {
    // It is from the program's own use of LLVM.
    llvm::remove_fatal_error_handler();
    llvm::report_fatal_error(reason, is_crash);
  }
  cause = reason;
  // LLVM is built without exceptions.
  std::longjmp(*way_out, 1);  // NOLINT(modernize-avoid-setjmp-longjmp)
}

}  // namespace

absl::Status CatchFatalErrors(absl::FunctionRef<void()> work) {
  static std::once_flag once;
  std::call_once(once, llvm::install_fatal_error_handler, OnFatalError,
                 nullptr);
  std::jmp_buf here;
  std::jmp_buf* const outer = std::exchange(way_out, &here);
  if (setjmp(here) != 0) {  // NOLINT(modernize-avoid-setjmp-longjmp)
    way_out = outer;
    return absl::InvalidArgumentError(cause);
  }
  work();
  way_out = outer;
  return absl::OkStatus();
}

}  // namespace mca
