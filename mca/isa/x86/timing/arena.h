// The addresses that a lifted loop has to itself. All fit in 31 bits, so that a
// pointer also works as a displacement and as a 32-bit index.

#ifndef MCA_ISA_X86_TIMING_ARENA_H_
#define MCA_ISA_X86_TIMING_ARENA_H_

#include <array>
#include <cstdint>

namespace mca {

inline constexpr uint64_t kThreadStart = 0x0800'0000;  // The base of gs.
inline constexpr uint64_t kSymbolsStart = 0x1000'0000;
inline constexpr uint64_t kNodesStart = 0x2000'0000;   // What memory points to.
inline constexpr uint64_t kArraysStart = 0x4000'0000;  // What registers do.
inline constexpr uint64_t kCodeStart = 0x7000'0000;
inline constexpr uint64_t kControlsStart = 0x7ff0'0000;

// What the code around a lifted loop reads and writes, at kControlsStart.
struct Controls {
  alignas(64) std::array<float, 16> vector;  // For each vector register.
  std::array<uint64_t, 16> registers;
  uint64_t trips;  // For a loop that counts in memory.
  uint64_t* log;   // Where a traced loop appends its next event.
  std::array<uint64_t, 3> saved;
  uint32_t vector_mode;
  uint16_t x87_status;
};

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_ARENA_H_
