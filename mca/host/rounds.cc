#include "mca/host/rounds.h"

#include <algorithm>
#include <cstdint>

#include "mca/host/clock.h"
#include "mca/host/footprint.h"
#include "mca/host/sandbox.h"
#include "mca/model/bits.h"

namespace mca {
namespace {

constexpr int kWarmUps = 4;
constexpr int kTriesPerRound = 8;
// Shorter runs are repeated, and longer ones cut.
constexpr uint64_t kLeastTicks = 10'000;
constexpr uint64_t kMostTicks = 40'000;

}  // namespace

// The difference of a long and a short run cancels entry and exit. Their trips
// vary at random, so that the last branch is mispredicted in both.
void RunRounds(const Guest& guest, const Clock& clock,
               const Footprint& footprint, uint64_t least_trips, int wanted,
               Rounds& rounds) {
  const auto run = [&](uint64_t trips) {
    for (const uint64_t line : footprint.stored_lines) guest.Restore(line);
    return guest.Run(trips);
  };
  // A prefetch would not bring its page in.
  for (const uint64_t line : footprint.lines) guest.Restore(line);
  uint64_t ticks_of_all = UINT64_MAX;
  for (int i = 0; i < kWarmUps; ++i)
    ticks_of_all = std::min(ticks_of_all, run(footprint.trips));
  const uint64_t most = std::clamp(footprint.trips * kMostTicks / ticks_of_all,
                                   least_trips, footprint.trips);
  const uint64_t jitter = std::min<uint64_t>(most / 4, 16);
  const uint64_t pairs = 1 + kLeastTicks / ticks_of_all;
  uint64_t random = Clock::Now();
  Clock::Reading before = clock.Read();
  for (int round = -kWarmUps;
       round < kTriesPerRound * wanted && rounds.count < wanted; ++round) {
    double ticks = 0;
    uint64_t trips = 0;
    for (uint64_t pair = 0; pair < pairs; ++pair) {
      random = Mix(random, 0);
      const uint64_t high = most - random % jitter;
      const uint64_t low = most / 2 - (random >> 32) % jitter;
      ticks += static_cast<double>(run(high));
      ticks -= static_cast<double>(run(low));
      trips += high - low;
    }
    const Clock::Reading after = clock.Read();
    if (round >= 0 && clock.IsQuiet(before, after)) {
      rounds.canaries[rounds.count] = after.canary;
      rounds.cycles[rounds.count++] =
          2 * ticks / static_cast<double>(trips) /
          (before.ticks_per_cycle + after.ticks_per_cycle);
    }
    before = after;
  }
}

}  // namespace mca
