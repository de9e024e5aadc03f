#ifndef MCA_ANALYSIS_REGISTER_NAMER_H_
#define MCA_ANALYSIS_REGISTER_NAMER_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "mca/model/registers.h"

namespace mca {

// A register as the report's syntax writes it.
using RegisterNamer = absl::FunctionRef<std::string(RegisterId)>;

// Also for those that no instruction names.
inline std::string NameOfRegister(RegisterId reg, RegisterNamer name_of) {
  if (reg == kCallee) return "the callee";
  if (reg == kCarryFlag) return "CF";
  return reg == kOverflowFlag ? "OF" : name_of(reg);
}

// What an explanation calls the instructions of a region, and its registers.
struct Names {
  // On one line, without tabs.
  std::string Instruction(size_t index) const {
    std::string text = instructions[index];
    std::ranges::replace_if(
        text, [](char each) { return each == '\t' || each == '\n'; }, ' ');
    return text;
  }
  std::string Register(RegisterId reg) const {
    return NameOfRegister(reg, registers);
  }

  std::span<const std::string> instructions;
  RegisterNamer registers;
};

}  // namespace mca

#endif  // MCA_ANALYSIS_REGISTER_NAMER_H_
