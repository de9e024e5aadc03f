#ifndef MCA_OPTIONS_H_
#define MCA_OPTIONS_H_

#include <optional>

#include "mca/analysis/block_analysis.h"
#include "mca/cpu/cpu_options.h"
#include "mca/input/input_options.h"
#include "mca/model/rules.h"
#include "mca/report/views.h"

namespace mca {

class RegionTimer;

// By default, as close to the host's hardware as the models get.
struct Options {
  CpuOptions cpu;
  // A .td file that describes the CPU. It is only read by Analyzer::Create().
  std::optional<Input> model_file;
  InputOptions input;
  RunOptions run;
  Views views;
  // The assembler dialect that instructions are shown in, if not the input's.
  std::optional<unsigned> output_dialect;
  bool prints_hex_immediates = false;
  // Threads; 0 for one a core. The reports are the same for any number.
  unsigned jobs = 0;
  // It sees the regions that have a verdict one after another, on the calling
  // thread.
  RegionTimer* timer = nullptr;
};

// The choices under which reports equal those of llvm-mca 22.
inline Options LlvmMcaOptions() {
  Options options;
  options.cpu.uses_builtin_models = false;
  options.cpu.rules = LlvmMcaRules();
  options.input.format = InputFormat::kAssembly;
  options.input.regions = RegionKind::kMarkersOrWhole;
  options.input.adapts_to_text = false;
  options.input.assembles_text = false;
  options.input.reads_osaca_comments = false;
  options.cpu.rejects_unknown_features = false;
  options.cpu.keeps_alias = false;
  options.input.markers_miss_expansions = true;
  options.views.verdict = false;
  return options;
}

}  // namespace mca

#endif  // MCA_OPTIONS_H_
