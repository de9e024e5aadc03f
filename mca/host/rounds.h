#ifndef MCA_HOST_ROUNDS_H_
#define MCA_HOST_ROUNDS_H_

#include <array>
#include <cstdint>

#include "mca/host/clock.h"
#include "mca/host/footprint.h"
#include "mca/host/sandbox.h"

namespace mca {

// What one process has found, in the rounds in which the core was quiet.
struct Rounds {
  static constexpr int kMost = 64;

  int count;
  std::array<double, kMost> cycles;  // For a trip.
  std::array<double, kMost> canaries;
};

// Times the guest's loop until `rounds` has `wanted` entries, or gives up.
void RunRounds(const Guest& guest, const Clock& clock,
               const Footprint& footprint, uint64_t least_trips, int wanted,
               Rounds& rounds);

}  // namespace mca

#endif  // MCA_HOST_ROUNDS_H_
