#ifndef MCA_INPUT_LISTING_PERF_BROWSER_H_
#define MCA_INPUT_LISTING_PERF_BROWSER_H_

#include <string>

#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/spelling.h"

namespace mca {

// The first line of perf's browser and of its --stdio2, but not of its --stdio.
bool IsPerfBrowser(llvm::StringRef line);

// Lines such as "9.90 │10:┌─→add ...". Only branch targets have an offset, so
// the text is laid out like any assembly.
class PerfBrowser {
 public:
  // The arguments must outlive it.
  PerfBrowser(const InstructionSet& isa, SourceText& result)
      : spelling_(isa.spelling()), result_(result) {}

  // Returns false for a line of another dialect.
  bool AddLine(llvm::StringRef line);

 private:
  void AddOwnLine(llvm::StringRef line);

  const Spelling& spelling_;
  SourceText& result_;
  bool is_active_ = false;
  std::string label_prefix_ = ".L";
  int restarts_ = 0;
};

}  // namespace mca

#endif  // MCA_INPUT_LISTING_PERF_BROWSER_H_
