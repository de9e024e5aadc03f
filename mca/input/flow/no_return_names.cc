#include "mca/input/flow/no_return_names.h"

#include <initializer_list>
#include <string_view>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/opcode_names.h"

namespace mca {
namespace {

constexpr llvm::StringRef kReserved[] = {
    // C and POSIX.
    "abort", "exit", "_exit", "_Exit", "quick_exit", "thrd_exit",
    "pthread_exit", "longjmp", "_longjmp", "siglongjmp",
    // Their libraries.
    "__longjmp_chk", "__assert", "__assert_fail", "__assert_perror_fail",
    "__assert_rtn", "__assert2", "__assert_func", "__stack_chk_fail",
    "__stack_chk_fail_local", "__chk_fail", "__fortify_fail", "__libc_fatal",
    "__libc_start_main", "__pthread_unwind_next", "__report_gsfailure",
    "__report_rangecheckfailure", "_invalid_parameter_noinfo_noreturn",
    "_invoke_watson",
    // C++.
    "__cxa_throw", "__cxa_rethrow", "__cxa_bad_cast", "__cxa_bad_typeid",
    "__cxa_throw_bad_array_new_length", "__cxa_call_unexpected",
    "__cxa_call_terminate", "__cxa_pure_virtual", "__cxa_end_cleanup",
    "_Unwind_Resume", "__clang_call_terminate", "_CxxThrowException",
    "__std_terminate"};

constexpr llvm::StringRef kFree[] = {"err",         "errx",      "errc",
                                     "verr",        "verrx",     "verrc",
                                     "ExitProcess", "ExitThread"};

// Of demangled names.
constexpr llvm::StringRef kPatterns =
    "std::terminate(* std::__throw_* std::__1::__throw_* "
    "std::rethrow_exception(* std::__glibcxx_assert_fail* "
    "std::__1::__libcpp_verbose_abort* "
    "core::panicking::* core::option::{unwrap,expect}_failed* "
    "core::result::unwrap_failed* core::slice::*_fail* core::str::*_fail* "
    "core::cell::panic_* alloc::alloc::handle_alloc_error* "
    "alloc::raw_vec::{capacity_overflow,handle_error}* std::process::exit* "
    "std::process::abort* std::panicking::begin_panic* "
    "std::thread::local::panic_access_error* "
    // Go's first of these starts its caller again, on a larger stack.
    "runtime.morestack* runtime.{goP,p}anic{Index,Slice,Bounds,Extend}* "
    "runtime.panic{divide,shift,dottype,mem,overflow,wrap,unsafe,makeslice}* "
    "runtime.gopanic runtime.throw runtime.fatal runtime.Goexit os.Exit";

}  // namespace

bool NeverReturns(std::string_view symbol, bool is_foreign,
                  const llvm::Triple& triple) {
  // Without a version, "@plt", or the mark of a pointer that Windows fills in.
  llvm::StringRef name = llvm::StringRef(symbol).split('@').first;
  name.consume_front("__imp_");
  if (triple.isOSBinFormatMachO() ||
      (triple.isOSBinFormatCOFF() && triple.isArch32Bit())) {
    name.consume_front("_");
  }
  if (llvm::is_contained(kReserved, name) ||
      ((is_foreign || symbol.ends_with("@plt")) &&
       llvm::is_contained(kFree, name))) {
    return true;
  }
  // Demangling is slow, and these words are in any form of the names.
  const bool is_candidate = llvm::any_of(
      std::initializer_list<llvm::StringRef>{"anic", "throw", "fail",
                                             "terminate", "abort", "error",
                                             "overflow", "xit", "runtime."},
      [&](llvm::StringRef word) { return name.contains(word); });
  return is_candidate && MatchesAny(llvm::demangle(name), kPatterns);
}

}  // namespace mca
