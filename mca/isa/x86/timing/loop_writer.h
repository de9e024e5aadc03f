#ifndef MCA_ISA_X86_TIMING_LOOP_WRITER_H_
#define MCA_ISA_X86_TIMING_LOOP_WRITER_H_

#include <cstdint>
#include <string>

#include "mca/isa/x86/timing/lifted_loop.h"
#include "mca/isa/x86/timing/toolkit.h"

namespace mca {

// The machine code, for `address`, of a function without arguments that sets
// the registers from Controls and runs the loop. If it is traced, it logs the
// loop's events, and passes through its steps whatever the flags are.
std::string WriteLoop(const LiftedLoop& loop, uint64_t address, bool is_traced,
                      const X86Toolkit& toolkit);

// A bit for each condition that holds with the flags that a trace has logged.
uint16_t ConditionsThatHold(uint64_t flags);

// Gives a branch a condition with which it goes its assumed way, if possible
// its own or the opposite. The bits of `steady` are those that held on every
// trip.
bool Steer(LiftedLoop::Step& branch, uint16_t steady);

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_LOOP_WRITER_H_
