#ifndef MCA_INPUT_ASSEMBLY_EXPANSION_GUARD_H_
#define MCA_INPUT_ASSEMBLY_EXPANSION_GUARD_H_

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCAsmParserExtension.h"
#include "llvm/Support/SMLoc.h"
#include "llvm/Support/SourceMgr.h"

namespace mca {

// Keeps macros, repetitions and included files within limits, and the files
// within some folders. Past a limit it ends the parse.
class ExpansionGuard : public llvm::MCAsmParserExtension {
 public:
  // `parser` must not be used once the guard is gone.
  ExpansionGuard(llvm::MCAsmParser& parser, std::vector<std::string> folders);
  ExpansionGuard(const ExpansionGuard&) = delete;
  ExpansionGuard& operator=(const ExpansionGuard&) = delete;
  ~ExpansionGuard() override;

  // For each instruction that does not lie in the input's own text.
  void CountInstruction();
  // Between any two statements.
  void CheckMacros();
  // For each error and warning.
  void CountMessage(const llvm::SMDiagnostic& diagnostic);

  // Gives a message about a directive that the guard handled that directive's
  // place.
  llvm::SMDiagnostic Relocate(const llvm::SMDiagnostic& diagnostic);

  // Why the input is refused, or nothing.
  const std::string& refusal() const { return refusal_; }

 private:
  class ConfinedFiles;

  bool OnRepeat(llvm::StringRef directive, llvm::SMLoc loc);
  bool OnMacro(llvm::StringRef directive, llvm::SMLoc loc);
  bool OnEnd(llvm::StringRef directive, llvm::SMLoc loc);
  bool PutBack(llvm::StringRef directive, llvm::SMLoc loc);
  void CountText(size_t expected_bytes);
  void Refuse(const std::string& reason);

  std::string refusal_;
  llvm::SMLoc last_directive_;
  llvm::SMLoc outermost_repeat_;
  size_t depth_ = 0;
  // The macro that is being defined, and the bodies of those before it.
  llvm::StringRef new_macro_;
  std::deque<std::string> bodies_;
  // An expansion has at most `most_uses_` copies of a part of the longest line.
  size_t most_uses_ = 0;
  size_t longest_line_ = 0;
  unsigned measured_buffers_ = 0;
  unsigned buffers_ = 0;
  size_t bytes_ = 0;
  size_t instructions_ = 0;
  size_t files_ = 0;
  size_t errors_ = 0;
  size_t quoted_bytes_ = 0;
};

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_EXPANSION_GUARD_H_
