#ifndef MCA_REPORT_TEXT_OVERVIEW_H_
#define MCA_REPORT_TEXT_OVERVIEW_H_

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "mca/report/explanation.h"
#include "mca/report/report.h"
#include "mca/report/text/style.h"
#include "mca/report/text_writer.h"

namespace mca {

// One table of verdicts, with a row for each region and columns for each CPU.
class TextOverview {
 public:
  // Writes the head. Both must outlive it.
  TextOverview(const RunInfo& run, Painter paint, TextWriter& out);

  void Add(const Report& report);
  void End();

 private:
  struct Note {
    std::string subject;
    std::vector<llvm::StringRef> cpus;
  };

  void WriteCells(const Report& report);
  void WriteChange(const Report& report);
  void EndRow(const Report& report);

  const RunInfo& run_;
  Painter paint_;
  TextWriter& out_;
  size_t reports_ = 0;
  std::vector<Note> notes_;  // Of the row so far.
  std::array<size_t, kNumTrends> trends_ = {};
};

}  // namespace mca

#endif  // MCA_REPORT_TEXT_OVERVIEW_H_
