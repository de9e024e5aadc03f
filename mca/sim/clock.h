#ifndef MCA_SIM_CLOCK_H_
#define MCA_SIM_CLOCK_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "mca/model/observations.h"

namespace mca {

// Far from the limit, so that a latency can be added to it.
inline constexpr Cycle kNever = std::numeric_limits<Cycle>::max() / 2;

// The position of an op in the run: iteration * block size + index.
using Sequence = int64_t;

// The machine's state between two cycles, with times and positions relative to
// the present. Two states with the same key have the same future.
class StateKey {
 public:
  void Reset(Cycle now, Sequence next) {
    now_ = now;
    next_ = next;
    size_ = 0;
  }

  Cycle now() const { return now_; }
  size_t size() const { return size_; }

  void Add(uint64_t word) {
    if (size_ == words_.size()) [[unlikely]]
      Grow();
    words_[size_++] = word;
  }
  void AddPointer(const void* pointer) {
    Add(reinterpret_cast<uintptr_t>(pointer));
  }
  void AddSequence(Sequence sequence) { Add(next_ - sequence); }
  // Times at least `memory` cycles ago are all alike.
  void AddTime(Cycle time, int memory = 0) {
    Add(time == kNever ? kNever : std::max<Cycle>(time - now_, -memory));
  }

  bool operator==(const StateKey& other) const {
    return std::ranges::equal(std::span(words_).first(size_),
                              std::span(other.words_).first(other.size_));
  }

 private:
  [[gnu::noinline]] void Grow() { words_.resize(2 * words_.size() + 512); }

  Cycle now_ = 0;
  Sequence next_ = 0;
  size_t size_ = 0;
  std::vector<uint64_t> words_;
};

// A hash of a few words of the state: equal for equal states, and cheap enough
// to take at each iteration.
class Fingerprint {
 public:
  void Add(uint64_t word) {
    value_ = (value_ + word) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 32;
  }
  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 1;
};

}  // namespace mca

#endif  // MCA_SIM_CLOCK_H_
