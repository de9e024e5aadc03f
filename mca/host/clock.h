#ifndef MCA_HOST_CLOCK_H_
#define MCA_HOST_CLOCK_H_

#include <cstdint>

namespace mca {

// Core cycles from the time-stamp counter, whose rate has nothing to do with
// the core's. Nothing here makes a system call once the clock is made.
class Clock {
 public:
  struct Reading {
    double ticks_per_cycle = 0;
    // The cycles of a loop that fills the core's width. It takes longer while
    // the core's other thread is busy.
    double canary = 0;
  };

  // It watches the core for a moment, to learn what an undisturbed one does.
  Clock();

  static uint64_t Now();
  Reading Read() const;
  // Whether the core ran alone and at one speed, at both of these times.
  bool IsQuiet(const Reading& before, const Reading& after) const;
  // Takes in a process's usual canary, in case the core was busy at first.
  void Learn(double canary);

 private:
  double multiply_cycles_ = 1;
  double quiet_canary_ = 0;
  int quicker_canaries_ = 0;  // In a row.
};

}  // namespace mca

#endif  // MCA_HOST_CLOCK_H_
