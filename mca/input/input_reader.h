#ifndef MCA_INPUT_INPUT_READER_H_
#define MCA_INPUT_INPUT_READER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_chooser.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {

struct OpenedInput {
  const Cpu* cpu = nullptr;
  std::unique_ptr<Program> program;
};

// Tells what `input` is and which target it is for, and reads it. An error
// names the file and the cause. The arguments must outlive the result.
absl::StatusOr<OpenedInput> OpenInput(const Input& input,
                                      const InputOptions& options,
                                      const FunctionFilter& filter,
                                      CpuChooser& cpus);

}  // namespace mca

#endif  // MCA_INPUT_INPUT_READER_H_
