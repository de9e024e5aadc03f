#ifndef MCA_INPUT_BINARY_HEX_READER_H_
#define MCA_INPUT_BINARY_HEX_READER_H_

#include <memory>
#include <string_view>

#include "mca/cpu/cpu.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {

// Whether `text` starts like a file of hex blocks, and not like assembly.
bool LooksLikeHex(std::string_view text);

// A region for each line that is not blank, a comment or the header. Each
// starts at address 0. The arguments must outlive the result.
std::unique_ptr<Program> ReadHex(std::string_view text, const Cpu& cpu,
                                 const InputOptions& options);

}  // namespace mca

#endif  // MCA_INPUT_BINARY_HEX_READER_H_
