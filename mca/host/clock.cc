#include "mca/host/clock.h"

#include <x86intrin.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "mca/host/quantile.h"
#include "mca/isa/reading.h"

namespace mca {
namespace {

constexpr int kChainLength = 10;
constexpr double kMostCanaryExcess = 0.025;
constexpr double kMostSpeedChange = 0.015;

// Multiplications keep their pace best beside another thread, and additions
// take one cycle everywhere.
[[gnu::noinline]] double MultiplyTicks(uint64_t trips) {
  uint64_t value = 3;
  const uint64_t start = Clock::Now();
  asm volatile(".p2align 6; 1: .rept 10; imul %1, %1; .endr; dec %0; jnz 1b"
               : "+r"(trips), "+r"(value));
  return static_cast<double>(Clock::Now() - start);
}

[[gnu::noinline]] double AddTicks(uint64_t trips) {
  uint64_t value = 3;
  const uint64_t start = Clock::Now();
  asm volatile(".p2align 6; 1: .rept 10; add %1, %1; .endr; dec %0; jnz 1b"
               : "+r"(trips), "+r"(value));
  return static_cast<double>(Clock::Now() - start);
}

[[gnu::noinline]] double CanaryTicks() {
  uint64_t trips = 4000;
  const uint64_t start = Clock::Now();
  asm volatile(".p2align 6; 1: .rept 7; mov %%eax, %%edx; .endr; dec %0; jnz 1b"
               : "+c"(trips)
               :
               : "rdx");
  return static_cast<double>(Clock::Now() - start);
}

// The difference of two lengths cancels the cost of reading the counter.
double TicksPerLink(double (*chain)(uint64_t)) {
  return (chain(330) - chain(30)) / (300 * kChainLength);
}

}  // namespace

Clock::Clock() {
  std::vector<double> ratios(101);
  for (double& ratio : ratios)
    ratio = TicksPerLink(MultiplyTicks) / TicksPerLink(AddTicks);
  multiply_cycles_ = std::round(Quantile(ratios, 0.5));
  std::vector<double> medians(1500);
  for (double& median : medians) {
    std::array<double, 9> canaries;
    for (double& canary : canaries) canary = Read().canary;
    median = Quantile(canaries, 0.5);
  }
  quiet_canary_ = Quantile(medians, 0.03);
}

uint64_t Clock::Now() {
  _mm_lfence();
  const uint64_t ticks = __rdtsc();
  _mm_lfence();
  return ticks;
}

Clock::Reading Clock::Read() const {
  const double ticks_per_cycle = TicksPerLink(MultiplyTicks) / multiply_cycles_;
  return {ticks_per_cycle, CanaryTicks() / ticks_per_cycle};
}

// One low outlier must not make every later round seem busy.
void Clock::Learn(double canary) {
  constexpr int kEvidence = 3;
  const bool is_quicker = canary * (1 + kMostCanaryExcess) < quiet_canary_;
  quicker_canaries_ = is_quicker ? quicker_canaries_ + 1 : 0;
  if (quicker_canaries_ < kEvidence) return;
  quiet_canary_ = canary;
  quicker_canaries_ = 0;
}

bool Clock::IsQuiet(const Reading& before, const Reading& after) const {
  return std::max(before.canary, after.canary) <
             quiet_canary_ * (1 + kMostCanaryExcess) &&
         std::abs(after.ticks_per_cycle / before.ticks_per_cycle - 1) <
             kMostSpeedChange;
}

}  // namespace mca
