#ifndef MCA_CPU_CPU_CHOOSER_H_
#define MCA_CPU_CPU_CHOOSER_H_

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_options.h"
#include "mca/isa/registry.h"
#include "mca/model/processor_model.h"

namespace mca {

// Finds the CPU for each file, and keeps it. The target comes from the options'
// triple, else the file, else the CPU's name, else the host. Threads can share
// one.
class CpuChooser {
 public:
  // `models` must outlive it.
  CpuChooser(CpuOptions options, std::span<const ProcessorModel> models)
      : options_(std::move(options)), models_(models) {}

  // The result lives as long as the chooser.
  absl::StatusOr<const Cpu*> For(const FileTarget& file);

 private:
  absl::StatusOr<const Cpu*> Find(const CpuOptions& options);

  CpuOptions options_;
  std::span<const ProcessorModel> models_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Cpu> by_triple_and_features_;
};

}  // namespace mca

#endif  // MCA_CPU_CPU_CHOOSER_H_
