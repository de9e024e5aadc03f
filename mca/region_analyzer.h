#ifndef MCA_REGION_ANALYZER_H_
#define MCA_REGION_ANALYZER_H_

#include <memory>
#include <string>
#include <vector>

#include "mca/builder/instr_builder.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/describer.h"
#include "mca/cpu/encoder.h"
#include "mca/cpu/printer.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/instruction.h"
#include "mca/options.h"
#include "mca/report/report.h"

namespace mca {

struct RegionResult {
  struct Untimed {
    MachineInstruction instruction;
    std::string text;
  };

  // Without sections if no instruction is left, or one is untimed and may not
  // be skipped.
  Report report;
  std::vector<Untimed> untimed;
};

// Takes regions through every layer below the input. Each thread has one, which
// keeps its caches from region to region.
class RegionAnalyzer {
 public:
  // `cpu` and `options` must outlive it, and the target must have `dialect`.
  RegionAnalyzer(const Cpu& cpu, const Options& options, unsigned dialect);

  RegionResult Analyze(const Region& region);

 private:
  void AddRow(const MachineInstruction& source, const Instruction& instruction,
              Report& report);

  const Cpu& cpu_;
  const Options& options_;
  Describer describer_;
  InstrBuilder builder_;
  std::unique_ptr<Printer> printer_;
  std::unique_ptr<Encoder> encoder_;  // If encodings are shown.
  std::vector<Instruction> instructions_;
};

}  // namespace mca

#endif  // MCA_REGION_ANALYZER_H_
