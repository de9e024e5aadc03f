#ifndef MCA_INPUT_ASSEMBLY_ASSEMBLY_READER_H_
#define MCA_INPUT_ASSEMBLY_ASSEMBLY_READER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "llvm/MC/MCInst.h"
#include "mca/cpu/cpu.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {

// Parses the text of the file `name`, and finds its regions. An error names the
// file and the cause. `cpu` and `options` must outlive the result.
absl::StatusOr<std::unique_ptr<Program>> ReadAssembly(
    const std::string& name, SourceText source, const Cpu& cpu,
    const InputOptions& options, const FunctionFilter& filter);

// The C or C++ comment on the instruction's line, if any.
std::string_view CommentOf(const llvm::MCInst& inst);

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_ASSEMBLY_READER_H_
