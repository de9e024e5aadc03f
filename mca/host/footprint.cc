#include "mca/host/footprint.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "mca/host/setup.h"
#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"
#include "mca/isa/x86/timing/loop_writer.h"

namespace mca {
namespace {

constexpr size_t kWays = 8;
constexpr uint64_t kSets = kPageBytes / kLineBytes;
// In accesses: about as many as can be in flight.
constexpr uint64_t kAliasReach = 200;

class Cache {
 public:
  explicit Cache(Footprint& footprint) : footprint_(footprint) {}

  // Returns false if something would have to be evicted.
  bool Access(uint64_t address, const LiftedLoop::Event& event) {
    const uint64_t last = address + event.bytes - 1;
    if (last / kLineBytes != address / kLineBytes) ++footprint_.split_accesses;
    ++accesses_;
    for (uint64_t word = address / 8; word <= last / 8; ++word) {
      Store& store = stores_[word % stores_.size()];
      if (store.word != 0 && store.word != word &&
          accesses_ - store.time < kAliasReach)
        ++footprint_.aliases;
      if (event.is_store) store = {word, accesses_};
    }
    for (uint64_t line = address / kLineBytes; line <= last / kLineBytes;
         ++line) {
      if (!Touch(line, event.is_store)) return false;
    }
    return true;
  }

 private:
  struct Way {
    uint64_t line = 0;
    bool is_stored = false;
  };
  struct Store {
    uint64_t word = 0;
    uint64_t time = 0;
  };

  bool Touch(uint64_t line, bool is_store) {
    auto& set = sets_[line % kSets];
    auto* way = std::ranges::find(set, line, &Way::line);
    if (way == set.end()) {
      pages_.insert(line / kSets);
      if (set.size() == kWays || pages_.size() > kMostPages) return false;
      way = &set.emplace_back(Way{line});
      footprint_.lines.push_back(line * kLineBytes);
    }
    if (is_store && !std::exchange(way->is_stored, true))
      footprint_.stored_lines.push_back(line * kLineBytes);
    return true;
  }

  Footprint& footprint_;
  std::array<absl::InlinedVector<Way, kWays>, kSets> sets_;
  absl::flat_hash_set<uint64_t> pages_;
  std::array<Store, kPageBytes / 8> stores_;
  uint64_t accesses_ = 0;
};

}  // namespace

// The program's own memory lies higher than sums of a few pointers reach.
bool IsInArena(uint64_t address) {
  return address >= 16 * kPageBytes && address < uint64_t{1} << 46 &&
         (address < kCodeStart || address >= kControlsStart + kPageBytes);
}

Footprint FootprintOf(std::span<const LiftedLoop::Event> events,
                      std::span<const uint64_t> log) {
  Footprint footprint;
  footprint.steady_conditions.assign(events.size(), UINT16_MAX);
  Cache cache(footprint);
  for (; log.size() >= events.size(); log = log.subspan(events.size())) {
    for (size_t i = 0; i < events.size(); ++i) {
      if (events[i].bytes == 0) {
        footprint.steady_conditions[i] &= ConditionsThatHold(log[i]);
        continue;
      }
      footprint.leaves_arena = !IsInArena(log[i]);
      if (footprint.leaves_arena || !cache.Access(log[i], events[i]))
        return footprint;
    }
    ++footprint.trips;
  }
  return footprint;
}

}  // namespace mca
