#ifndef MCA_INPUT_ASSEMBLY_ASSEMBLY_PARSER_H_
#define MCA_INPUT_ASSEMBLY_ASSEMBLY_PARSER_H_

#include <span>
#include <string>

#include "absl/status/status.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/input_options.h"

namespace mca {

// Fills in `assembly` from its source, which came from the file `name`. An
// error names the file, the line and the cause. `cpu` and `decoder` must live
// as long as `assembly`. Lines that do not parse may be left in its `failures`.
absl::Status ParseAssembly(const std::string& name, const Cpu& cpu,
                           Decoder& decoder, const InputOptions& options,
                           Assembly& assembly);

// The error that lists them.
absl::Status ErrorOf(std::span<const Assembly::Failure> failures);

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_ASSEMBLY_PARSER_H_
