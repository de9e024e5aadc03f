// x87 instructions name their registers from the top of a stack, which loads
// push and many others pop. LLVM's tables show none of that.

#ifndef MCA_ISA_X86_X87_H_
#define MCA_ISA_X86_X87_H_

#include <cstdint>
#include <optional>

#include "llvm/ADT/StringRef.h"
#include "mca/isa/reading.h"
#include "mca/model/registers.h"
#include "mca/target/target.h"

namespace mca {

// What an opcode does with the stack.
struct X87Effect {
  // As a set: the top, the one below it, and the one that the operand names.
  static constexpr uint8_t kTop = 1;
  static constexpr uint8_t kSecond = 2;
  static constexpr uint8_t kNamed = 4;

  uint8_t reads = 0;
  uint8_t writes = 0;  // Before the stack moves.
  uint8_t pops = 0;
  bool pushes = false;  // A result.
  bool reads_flags = false;
  bool swaps = false;
};

std::optional<X87Effect> X87EffectOf(llvm::StringRef opcode);

// Follows the top through a region. Registers keep the names that they have at
// its start, which holds from one iteration to the next if the loop pops what
// it pushes, as it must.
class X87Stack {
 public:
  explicit X87Stack(const Target& target) : target_(target) {}

  void BeginRegion() { top_ = 0; }
  void Apply(const X87Effect& effect, Reading& reading);

 private:
  static constexpr unsigned kSize = 8;

  RegisterId At(unsigned depth) const {
    return first_ + (top_ + depth) % kSize;
  }

  const Target& target_;
  RegisterId first_ = 0;  // st(0) to st(7) have consecutive numbers.
  unsigned top_ = 0;
};

}  // namespace mca

#endif  // MCA_ISA_X86_X87_H_
