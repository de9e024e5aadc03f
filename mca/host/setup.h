#ifndef MCA_HOST_SETUP_H_
#define MCA_HOST_SETUP_H_

#include <array>
#include <cstdint>

#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"

namespace mca {

inline constexpr uint64_t kPageBytes = 4096;
inline constexpr uint64_t kLineBytes = 64;

// The registers and the memory with which a loop starts, drawn from a seed.
class Setup {
 public:
  // `loop` must outlive it.
  Setup(const LiftedLoop& loop, uint64_t seed);

  // All but the log.
  void Prepare(uint64_t trips, Controls& controls) const;
  uint64_t WordAt(uint64_t address) const;

 private:
  const LiftedLoop& loop_;
  uint64_t seed_;
  std::array<uint64_t, 16> registers_;
};

}  // namespace mca

#endif  // MCA_HOST_SETUP_H_
