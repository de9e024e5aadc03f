#ifndef MCA_INPUT_FLOW_EVALUATOR_H_
#define MCA_INPUT_FLOW_EVALUATOR_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "llvm/ADT/StringRef.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {

// What a register holds, as far as is needed to follow a jump or a call: a
// constant, plus perhaps an entry of a table, plus perhaps something unknown.
struct Value {
  struct Entry {
    Location table = 0;
    uint32_t count = 0;  // 0 if the code does not tell.
    int32_t scale = 1;
    uint8_t bytes = 0;
    bool is_signed = false;
  };

  bool is_constant() const { return !entry && !is_open; }

  uint64_t constant = 0;
  std::optional<Entry> entry;
  bool is_open = false;
  bool is_global = false;  // The unknown part is from a fixed address.
  // The unknown part is an index times this, and has fewer values than
  // `count`. Each is 0 if it is not known.
  int32_t stride = 0;
  uint32_t count = 0;
};

// Works backwards from an instruction to those that made its inputs, along the
// steps' parents. One way is enough: a table's address is the same on all.
class Evaluator {
 public:
  // The arguments must outlive it. `steps` may grow between calls.
  Evaluator(const Image& image, Fetcher& fetcher,
            const std::vector<Step>& steps)
      : image_(image), fetcher_(fetcher), steps_(steps) {}

  // Where the jump or call of the instruction at `step` goes.
  Value DestinationOf(uint32_t step);
  // What that instruction computes, if it is linear.
  Value ResultOf(uint32_t step);
  // Whether the stack pointer moves just before it, as for a call in place of a
  // return.
  bool FollowsEpilogue(uint32_t step);

 private:
  struct Effect {
    Semantics semantics;
    absl::InlinedVector<RegisterId, 4> writes;
    absl::InlinedVector<RegisterId, 4> inputs;  // Other than of the address.
  };

  // Null for a step that is no instruction.
  const Effect* EffectOf(uint32_t step);
  // Each takes the registers as they are before `step`.
  Value Evaluate(const LinearValue& value, uint32_t step, bool may_be_index);
  Value RegisterBefore(RegisterId reg, uint32_t step);
  Value Load(uint32_t step);
  Value Reload(const MemoryAccess& load, uint32_t step);
  uint32_t BoundBefore(RegisterId reg, uint32_t step);
  std::optional<Value> ByConvention(RegisterId reg, Location start,
                                    bool is_at_start) const;
  bool Is(RegisterId reg, llvm::StringRef name) const;
  bool Overlaps(RegisterId first, RegisterId second) const;
  bool Writes(const Effect& effect, RegisterId reg) const;

  const Image& image_;
  Fetcher& fetcher_;
  const std::vector<Step>& steps_;
  absl::node_hash_map<uint32_t, Effect> effects_;
  int depth_ = 0;
  int open_addresses_ = 0;  // Loads whose address is being worked out.
  // Steps that this query, and all together, may still pass.
  int64_t budget_ = 0;
  int64_t spent_ = 0;
};

}  // namespace mca

#endif  // MCA_INPUT_FLOW_EVALUATOR_H_
