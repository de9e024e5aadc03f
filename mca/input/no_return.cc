#include "mca/input/no_return.h"

#include <string_view>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mca {

bool NeverReturns(std::string_view symbol) {
  // Without their leading underscores, of which Mach-O adds one.
  static constexpr llvm::StringRef kNames[] = {"abort",
                                               "exit",
                                               "Exit",
                                               "longjmp",
                                               "longjmp_chk",
                                               "siglongjmp",
                                               "pthread_exit",
                                               "assert_fail",
                                               "assert_rtn",
                                               "stack_chk_fail",
                                               "chk_fail",
                                               "fortify_fail",
                                               "cxa_throw",
                                               "cxa_rethrow",
                                               "cxa_bad_cast",
                                               "cxa_bad_typeid",
                                               "cxa_throw_bad_array_new_length",
                                               "Unwind_Resume",
                                               "clang_call_terminate",
                                               "ZSt9terminatev"};
  static constexpr llvm::StringRef kBeginnings[] = {
      "ZSt21__glibcxx_assert_fail", "ZN4core9panicking", "std::__throw_",
      "core::panicking::"};
  llvm::StringRef name = llvm::StringRef(symbol).ltrim('_').split('@').first;
  if (llvm::is_contained(kNames, name) ||
      llvm::any_of(kBeginnings, [&](llvm::StringRef beginning) {
        return name.starts_with(beginning);
      })) {
    return true;
  }
  return (name.consume_front("ZSt") || name.consume_front("ZNSt3__1")) &&
         name.drop_while(llvm::isDigit).starts_with("__throw_");
}

}  // namespace mca
