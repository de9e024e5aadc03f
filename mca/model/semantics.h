// What an instruction does, as far as dependencies go.

#ifndef MCA_MODEL_SEMANTICS_H_
#define MCA_MODEL_SEMANTICS_H_

#include <cstdint>
#include <optional>

#include "mca/model/registers.h"
#include "mca/model/traits.h"

namespace mca {

// base + index * scale + offset. A symbol is a made-up number in the offset.
struct LinearValue {
  RegisterId base = 0;
  RegisterId index = 0;
  int32_t scale = 1;
  uint64_t offset = 0;
};

struct MemoryAccess {
  LinearValue address;
  uint16_t bytes = 0;  // 0 if there is no access, or its extent is unknown.

  bool is_known() const { return bytes != 0; }
};

// Parts of a flags register that are renamed apart, as a set.
inline constexpr uint8_t kCarry = 1;
inline constexpr uint8_t kOverflow = 2;
inline constexpr uint8_t kOtherFlags = 4;
inline constexpr uint8_t kAllFlags = kCarry | kOverflow | kOtherFlags;

enum class StackUse : uint8_t {
  kNone,
  kImplicit,  // A push or a pop, which the stack engine handles.
  kRead,
  kUpdated,
  kOverwritten,
};

struct Semantics {
  MemoryAccess load;
  MemoryAccess store;
  // A register that gets a linear function of the old values, if not 0. Here
  // and in `jump`, kLoadedValue stands for what the instruction loads.
  RegisterId updated = 0;
  // A register that it compares with a constant, or masks, and the number of
  // values that this lets through.
  RegisterId bounded = 0;
  uint32_t bound = 0;
  LinearValue update;
  // Where a computed jump or call goes.
  std::optional<LinearValue> jump;
  // Equal for instructions that compute the same from the same inputs.
  uint64_t signature = 0;
  bool writes_back = false;  // `updated` is the base of its address.
  // Its result, in a register or in memory, is its input.
  bool is_copy = false;
  // Each of its two results is the other input, and waits for that alone.
  bool is_swap = false;
  bool sign_extends = false;  // A byte or a half-word that it loads or adds.
  bool has_vector_data = false;
  // It reads and writes one register, and no other.
  bool is_two_operand = false;
  Traits traits = 0;
  uint8_t opcode_offset = 0;  // The bytes of its prefixes and escapes.
  bool stalls_predecoder = false;

  RegisterId flags = 0;  // The register that the parts below are of.
  uint8_t flags_read = 0;
  uint8_t flags_written = 0;
  RegisterId stack_pointer = 0;
  StackUse stack_use = StackUse::kNone;
};

}  // namespace mca

#endif  // MCA_MODEL_SEMANTICS_H_
