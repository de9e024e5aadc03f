#ifndef MCA_CPU_CPU_OPTIONS_H_
#define MCA_CPU_CPU_OPTIONS_H_

#include <string>

#include "mca/model/machine_overrides.h"
#include "mca/model/rules.h"

namespace mca {

// Which CPU to simulate, and by which rules.
struct CpuOptions {
  // Without either, the target is the first that has a CPU of this name,
  // starting with the host's.
  std::string triple;
  std::string arch;
  std::string name;      // Empty or "native" for the host's.
  std::string features;  // As in "+avx2,-fma".
  MachineOverrides overrides;
  // Otherwise they are ignored, with a warning.
  bool rejects_unknown_features = true;

  // Reports have the name as given, such as apple-m1 for LLVM's apple-a14.
  bool keeps_alias = true;
  // Whether the project's own models come before LLVM's tables.
  bool uses_builtin_models = true;
  // For a CPU that is imported from LLVM's tables.
  Rules rules;
  // Fences, the stack engine and wait counters.
  bool has_special_behaviour = true;
};

}  // namespace mca

#endif  // MCA_CPU_CPU_OPTIONS_H_
