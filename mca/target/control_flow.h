#ifndef MCA_TARGET_CONTROL_FLOW_H_
#define MCA_TARGET_CONTROL_FLOW_H_

#include <cstdint>
#include <optional>

#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSymbol.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {

// Where execution goes after an instruction.
enum class Flow : uint8_t {
  kNext,
  kCall,          // To the next, if the callee returns.
  kBranch,        // To its target or to the next.
  kJump,          // To its target.
  kComputedJump,  // To an address from a register or a table.
  kStop,          // A return, a trap, or a call that does not return.
};

constexpr bool HasTarget(Flow flow) {
  return flow == Flow::kBranch || flow == Flow::kJump;
}

constexpr bool FallsThrough(Flow flow) {
  return flow == Flow::kNext || flow == Flow::kCall || flow == Flow::kBranch;
}

Flow FlowOf(const llvm::MCInst& inst, const Target& target);

// Where a decoded branch or jump goes.
std::optional<uint64_t> TargetAddress(const MachineInstruction& instruction,
                                      const Target& target);

// The label that a parsed branch or jump goes to, or null.
const llvm::MCSymbol* TargetLabel(const llvm::MCInst& inst);

}  // namespace mca

#endif  // MCA_TARGET_CONTROL_FLOW_H_
