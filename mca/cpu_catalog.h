#ifndef MCA_CPU_CATALOG_H_
#define MCA_CPU_CATALOG_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mca/cpu/cpu_options.h"
#include "mca/model/processor_model.h"

namespace mca {

// The project's own models, if the options allow them.
std::span<const ProcessorModel> ModelsFor(const CpuOptions& options);

// The values that CpuOptions can have for a target.
struct TargetChoices {
  std::vector<std::string_view> cpus;
  std::vector<std::string_view> features;
};

// For the options' triple and architecture.
absl::StatusOr<TargetChoices> ListChoices(const CpuOptions& options);

struct ListedCpu {
  std::string arch;
  std::string name;
  std::string source;  // As in ProcessorModel.
};

// The CPUs that can be simulated: those of the options' target if they name
// one, and else all.
absl::StatusOr<std::vector<ListedCpu>> ListCpus(const CpuOptions& options);

}  // namespace mca

#endif  // MCA_CPU_CATALOG_H_
