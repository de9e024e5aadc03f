#ifndef MCA_ISA_CONTROL_FLOW_H_
#define MCA_ISA_CONTROL_FLOW_H_

#include <cstdint>

namespace mca {

// Where execution goes after an instruction.
enum class Flow : uint8_t {
  kNext,
  kCall,          // To the next, if the callee returns.
  kJump,          // To its target.
  kComputedJump,  // To an address from a register or a table.
  kReturn,
  kStop,  // A trap, or a call that does not return.
};

struct Transfer {
  bool operator==(const Transfer&) const = default;
  // Whether it always leads to the next instruction.
  bool is_straight() const {
    return flow == Flow::kNext || flow == Flow::kCall;
  }
  bool falls_through() const { return is_straight() || is_conditional; }

  Flow flow = Flow::kNext;
  bool is_conditional = false;
  // The next instruction runs before it takes effect.
  bool has_delay_slot = false;
};

}  // namespace mca

#endif  // MCA_ISA_CONTROL_FLOW_H_
