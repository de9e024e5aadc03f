#ifndef MCA_INPUT_BINARY_BINARY_READER_H_
#define MCA_INPUT_BINARY_BINARY_READER_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {

// Finds the regions of object files, each of which is for `cpu`. Functions are
// decoded only when they are read. `cpu` and `options` must outlive the result.
absl::StatusOr<std::unique_ptr<Program>> ReadObjects(
    ObjectFiles objects, const Cpu& cpu, const InputOptions& options,
    const FunctionFilter& filter);

// The same for machine code and nothing else.
absl::StatusOr<std::unique_ptr<Program>> ReadMachineCode(
    std::string_view bytes, const Cpu& cpu, const InputOptions& options,
    const FunctionFilter& filter);

}  // namespace mca

#endif  // MCA_INPUT_BINARY_BINARY_READER_H_
