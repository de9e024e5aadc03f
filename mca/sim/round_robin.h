// The order of choices is that of LLVM's MCA (DefaultResourceStrategy), rule
// for rule, since reports must equal llvm-mca's.

#ifndef MCA_SIM_ROUND_ROBIN_H_
#define MCA_SIM_ROUND_ROBIN_H_

#include <cstdint>

#include "mca/model/bits.h"

namespace mca {

// Spreads work over a set of bits in rounds, from the highest to the lowest.
class RoundRobin {
 public:
  RoundRobin() = default;
  explicit RoundRobin(uint64_t all) : all_(all), round_(all), resting_(0) {}

  // `free` must not be empty. Members above the choice lose their turn.
  int Choose(uint64_t free) {
    if ((free & round_) == 0) {
      StartRound();
      if ((free & round_) == 0) round_ = all_;
    }
    const int choice = HighestBit(free & round_);
    round_ &= (uint64_t{2} << choice) - 1;
    return choice;
  }

  // A member that is taken after its turn sits out the next round.
  void NoteTaken(uint64_t member) {
    if (member > round_) {
      resting_ |= member;
      return;
    }
    round_ &= ~member;
    if (round_ == 0) StartRound();
  }

  template <typename Key>
  void AddTo(Key& key) const {
    key.Add(round_);
    key.Add(resting_);
  }

 private:
  void StartRound() {
    round_ = all_ ^ resting_;
    resting_ = 0;
  }

  // Left open by default: an array of these is set up for each region.
  uint64_t all_;
  uint64_t round_;
  uint64_t resting_;
};

}  // namespace mca

#endif  // MCA_SIM_ROUND_ROBIN_H_
