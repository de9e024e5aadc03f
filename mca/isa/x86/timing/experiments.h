#ifndef MCA_ISA_X86_TIMING_EXPERIMENTS_H_
#define MCA_ISA_X86_TIMING_EXPERIMENTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "llvm/MC/MCInst.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/isa/x86/timing/toolkit.h"

namespace mca {

using Code = std::vector<llvm::MCInst>;

// Writes the code that shows one property of a form.
class X86Experiments {
 public:
  // Each result is the next copy's input.
  struct Chain {
    Code code;
    int links = 1;
    int input = -1;  // As a ReadAdvance counts, or -1 for an implicit one.
    // The kinds of register from which each link also crosses to a general one,
    // and to which it crosses from there.
    std::optional<RegisterKind> inward;
    std::optional<RegisterKind> outward;
  };

  // `toolkit` must outlive it.
  explicit X86Experiments(const X86Toolkit& toolkit);

  // It takes a dispatch slot and no unit.
  const llvm::MCInst& filler() const { return filler_; }
  // The instructions that each copy of the form needs so as not to wait.
  static int CountBreakers(const Form& form);

  // A copy for each of `forms`, none of which waits for its neighbours. Null
  // stands for the filler.
  Code Independent(std::span<const Form* const> forms) const;
  std::vector<Chain> Chains(const Form& form) const;
  // From a general register to this kind, and back.
  Code RoundTrip(RegisterKind kind, bool is_legacy) const;
  // Copies that write one register, and do not read it. Empty if that cannot
  // be.
  Code SameResult(const Form& form) const;
  // Copies with one register for everything. Likewise.
  Code SameRegister(const Form& form) const;

  // The code with a counter and a branch back. Prefixes that mean nothing make
  // each instruction at least `padded_size` long.
  std::vector<MachineInstruction> Loop(const Code& code, int copies,
                                       size_t padded_size) const;

 private:
  llvm::MCInst Instance(const Form& form, std::array<int, 2> results,
                        const Form::Slot* input = nullptr,
                        int number = 0) const;
  llvm::MCInst Cross(RegisterKind kind, int number, int general,
                     bool is_outward, bool is_legacy) const;
  void AddBreakers(const Form& form, uint16_t registers, Code& code) const;

  const X86Toolkit& toolkit_;
  llvm::MCInst filler_;
};

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_EXPERIMENTS_H_
