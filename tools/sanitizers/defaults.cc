// The sanitizers' options, for programs that run with an empty environment. A
// finding must not end in status 1, which tests expect of bad input.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

// LLVM's libraries are not instrumented, so they would use memory that the
// inline code of their headers has poisoned.
const char* __asan_default_options() {
  return "exitcode=66:handle_segv=2:handle_sigfpe=2:handle_abort=2:"
         "allow_user_poisoning=0:detect_container_overflow=0";
}

// LLVM's parser does not free the expansions that are open when it stops.
const char* __lsan_default_suppressions() {
  return "leak:AsmParser::instantiateMacroLikeBody\n"
         "leak:AsmParser::handleMacroEntry";
}

const char* __lsan_default_options() { return "print_suppressions=0"; }

const char* __ubsan_default_options() {
  return "exitcode=66:print_stacktrace=1";
}

const char* __tsan_default_options() { return "exitcode=66:halt_on_error=1"; }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
