#ifndef MCA_CPU_CPU_H_
#define MCA_CPU_CPU_H_

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/cpu/cpu_options.h"
#include "mca/isa/instruction_set.h"
#include "mca/model/model_storage.h"
#include "mca/model/processor_model.h"
#include "mca/target/target.h"

namespace mca {

// One CPU: its instruction set, LLVM's view of it and its model. Threads can
// share it.
struct Cpu {
  std::shared_ptr<const Target> target;
  std::unique_ptr<const InstructionSet> isa;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
  ProcessorModel model;
  ModelStorage storage;
  bool has_special_behaviour = true;
  std::string warning;  // About its options.
};

// Null if none of that name is for the target's instruction set.
const ProcessorModel* FindModel(std::string_view name, const Target& target,
                                std::span<const ProcessorModel> models);

// LLVM would print a warning for each. Returns an error that names the first.
absl::Status DropUnknownFeatures(std::string& features, const Target& target);

// See InstructionSet::FitsMode().
bool FitsMode(std::string_view name, const Target& target);

// Where a CPU's timings come from, as in ProcessorModel. Empty if it has none.
std::string SourceOf(std::string_view name, const Target& target,
                     std::span<const ProcessorModel> models);

// Those of LLVM and of `models`, sorted.
std::vector<std::string_view> CpuNames(const Target& target,
                                       std::span<const ProcessorModel> models);

// Looks in `models` first, which must outlive the result, and then in LLVM's
// tables.
absl::StatusOr<Cpu> FindCpu(const CpuOptions& options,
                            std::span<const ProcessorModel> models);

}  // namespace mca

#endif  // MCA_CPU_CPU_H_
