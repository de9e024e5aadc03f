#include "mca/host/setup.h"

#include <bit>
#include <cstdint>

#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"

namespace mca {
namespace {

// Denormals count as 0, and no exception traps.
constexpr uint32_t kVectorMode = 0x9fc0;
constexpr uint64_t kNodes = 32;
constexpr uint64_t kSets = kPageBytes / kLineBytes;

}  // namespace

Setup::Setup(const LiftedLoop& loop, uint64_t seed) : loop_(loop), seed_(seed) {
  const uint64_t first_set = Mix(seed, 0);
  for (uint64_t number = 0; number < registers_.size(); ++number) {
    const uint64_t random = Mix(first_set, number);
    const bool is_pointer = (loop.pointers & Bit(number)) != 0 ||
                            number == X86Toolkit::kStackPointer;
    if (!is_pointer && (loop.indices & Bit(number)) != 0) {
      registers_[number] = kLineBytes * (2 + (first_set + 5 * number) % 31);
    } else if (!is_pointer && seed % 2 != 0) {
      registers_[number] = kLineBytes;  // It may be a stride.
    } else {
      // Each has an array of its own, and they start in sets far apart.
      const uint64_t set =
          (first_set + 4 * number * (first_set >> 8 | 1)) % kSets;
      registers_[number] = kArraysStart + (number << 22) +
                           random % 512 * kPageBytes + set * kLineBytes;
    }
  }
}

void Setup::Prepare(uint64_t trips, Controls& controls) const {
  controls.vector.fill(1);
  controls.vector_mode = kVectorMode;
  controls.registers = registers_;
  controls.trips = trips;
  const LiftedLoop::Counter& counter = loop_.counter;
  if (counter.reg < 0) return;
  controls.registers[counter.reg] =
      (counter.origin >= 0 ? registers_[counter.origin] : 0) + counter.offset +
      trips * counter.step;
}

// Each word points to one of a few lines, so that following them stays in the
// cache. The x87 unit would be slow on such denormals, and gets ones.
uint64_t Setup::WordAt(uint64_t address) const {
  if (loop_.uses_x87 && seed_ % 4 < 2) return std::bit_cast<uint64_t>(1.0);
  const uint64_t node = Mix(address, seed_) % kNodes;
  return kNodesStart + (node << 20) + Mix(seed_, node) % (1 << 14) * kLineBytes;
}

}  // namespace mca
