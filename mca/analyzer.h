// The library's entry point.
//
//   mca::Options options;
//   options.cpu.name = "btver2";
//   absl::StatusOr<mca::Analyzer> analyzer = mca::Analyzer::Create(options);
//   if (!analyzer.ok()) return analyzer.status();
//   return analyzer->Analyze({.bytes = "imul %rax, %rax"}, sink);

#ifndef MCA_ANALYZER_H_
#define MCA_ANALYZER_H_

#include <memory>
#include <span>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mca/cpu_catalog.h"
#include "mca/input/input_options.h"
#include "mca/options.h"
#include "mca/report/report.h"

namespace mca {

class CpuChooser;
class FunctionFilter;
struct LoadedModel;
class WorkerPool;

// It never prints or exits, and threads can share one.
class Analyzer {
 public:
  // Fails on an unknown target or CPU, a mistake in the model file, or an
  // option out of range.
  static absl::StatusOr<Analyzer> Create(Options options);

  // Gives `sink` a report for each region of `input`, in order. A region that
  // fails has the cause in its report and does not stop the others; the result
  // is then the first such failure.
  absl::Status Analyze(const Input& input, ReportSink& sink) const;

  // The same for several inputs, as one run. An input that cannot be read gets
  // a report with the cause, and does not stop the others.
  absl::Status AnalyzeAll(std::span<const Input> inputs,
                          ReportSink& sink) const;

 private:
  Analyzer(Options options, std::shared_ptr<const LoadedModel> own_model,
           std::shared_ptr<CpuChooser> cpus,
           std::shared_ptr<const FunctionFilter> filter);

  std::shared_ptr<const LoadedModel> own_model_;  // Of Options::model_file.
  std::shared_ptr<CpuChooser> cpus_;
  std::shared_ptr<const FunctionFilter> filter_;
  std::shared_ptr<WorkerPool> workers_;  // It has the options.
};

}  // namespace mca

#endif  // MCA_ANALYZER_H_
