#ifndef MCA_HOST_FOOTPRINT_H_
#define MCA_HOST_FOOTPRINT_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mca/isa/x86/timing/lifted_loop.h"

namespace mca {

// What a traced run shows about a loop.
struct Footprint {
  // The first trips, whose data fits in any first-level cache and its TLB.
  uint64_t trips = 0;
  bool leaves_arena = false;
  uint64_t split_accesses = 0;  // Those that cross the end of a line.
  // Accesses soon after a store to the same offset in another page.
  uint64_t aliases = 0;
  std::vector<uint64_t> lines;
  std::vector<uint64_t> stored_lines;
  // For each event that is a branch: the conditions that held on every trip.
  std::vector<uint16_t> steady_conditions;
};

inline constexpr size_t kMostPages = 56;

// Whether a loop may have the page for its data.
bool IsInArena(uint64_t address);

// `log` has a value for each event of each trip.
Footprint FootprintOf(std::span<const LiftedLoop::Event> events,
                      std::span<const uint64_t> log);

}  // namespace mca

#endif  // MCA_HOST_FOOTPRINT_H_
