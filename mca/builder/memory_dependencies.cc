// The loop is run on made-up numbers. Each register starts with a random 64-bit
// value, linear arithmetic is exact, and any other result is a hash of the
// instruction and its inputs. Two addresses then come out close together only
// if the code makes them so, whatever the registers really hold.

#include "mca/builder/memory_dependencies.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "mca/builder/register_catalog.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

using Kind = MemoryDependency::Kind;

// More stores than this have left the store queue of any core.
constexpr size_t kStoresInReach = 128;
constexpr size_t kIterationsInReach = 32;
// Of accesses that might overlap, one waits for this many of the nearest.
constexpr size_t kMostAliases = 32;
// Offsets from the same base are no further apart than this.
constexpr uint64_t kSameBase = uint64_t{1} << 40;
constexpr uint64_t kNearby = 4096;

bool IsWithin(uint64_t distance, uint64_t first, uint64_t second) {
  return first - second + distance <= 2 * distance;
}

struct Access {
  uint64_t address = 0;
  uint64_t value = 0;
  uint32_t instruction = 0;
  uint16_t iteration = 0;
  uint16_t bytes = 0;
};

// The bytes of `load`, as bits, that `store` writes. For a long load, a bit
// stands for several.
uint64_t Overlap(const Access& load, const Access& store) {
  const auto offset = static_cast<int64_t>(store.address - load.address);
  if (offset >= load.bytes || offset <= -store.bytes) return 0;
  const int64_t grain = (load.bytes + 63) / 64;
  const int64_t first = std::max<int64_t>(offset, 0) / grain;
  const int64_t last =
      (std::min<int64_t>(offset + store.bytes, load.bytes) - 1) / grain;
  return ~uint64_t{0} >> (63 - (last - first)) << first;
}

class Tracer {
 public:
  Tracer(bool may_alias, RegisterCatalog& registers)
      : may_alias_(may_alias), registers_(registers) {}

  std::vector<MemoryDependency> RunIteration(
      std::span<const Instruction> instructions) {
    found_.clear();
    for (uint32_t i = 0; i < instructions.size(); ++i)
      Execute(instructions[i], i);
    ++iteration_;
    std::ranges::sort(found_);
    return found_;
  }

  // Whether stores move along near a load, which they might reach in the end.
  bool MayMeetLater(size_t stores_per_iteration) const {
    return has_near_miss_ &&
           !std::ranges::equal(std::span(stores_).last(stores_per_iteration),
                               std::span(stores_)
                                   .last(2 * stores_per_iteration)
                                   .first(stores_per_iteration),
                               {}, &Access::address, &Access::address);
  }

 private:
  uint64_t& ValueOf(RegisterId reg) {
    if (reg == kLoadedValue) return loaded_;
    const RegisterId key = registers_.relatives(reg).lowest_part;
    return values_.try_emplace(key, Mix(0, key)).first->second;
  }

  uint64_t Evaluate(const LinearValue& value) {
    return (value.base != 0 ? ValueOf(value.base) : 0) +
           (value.index != 0 ? ValueOf(value.index) * value.scale : 0) +
           value.offset;
  }

  Access Locate(const MemoryAccess& access, uint32_t index) {
    return {.address = access.is_known() ? Evaluate(access.address)
                                         : Mix(++unknown_addresses_, 1),
            .instruction = index,
            .iteration = iteration_,
            .bytes = access.bytes};
  }

  void Execute(const Instruction& instruction, uint32_t index) {
    const Semantics& semantics = instruction.semantics;
    uint64_t result = semantics.signature;
    const auto take = [&](uint64_t input) {
      result = semantics.is_copy ? input : Mix(result, input);
    };
    for (const RegisterRead& read : instruction.reads) {
      if (!read.is_address && !read.is_independent) take(ValueOf(read.reg));
    }
    if (instruction.is_zero_idiom) result = 0;
    if (instruction.may_load) {
      loaded_ = Load(Locate(semantics.load, index));
      take(loaded_);
    }
    if (instruction.may_store) Store(Locate(semantics.store, index), result);
    const uint64_t updated =
        semantics.updated != 0 ? Evaluate(semantics.update) : 0;
    for (const RegisterWrite& write : instruction.writes) {
      if (write.reg == 0 || write.reg == semantics.updated) continue;
      ValueOf(write.reg) = result;
      result = Mix(result, 0);
    }
    if (semantics.updated != 0) ValueOf(semantics.updated) = updated;
  }

  uint64_t Load(const Access& load) {
    if (may_alias_) {
      FollowAliases(load, stores_, Kind::kLoadAfterStore);
      loads_.push_back(load);
    }
    uint64_t value = Mix(load.address, load.bytes);
    if (load.bytes == 0) return value;
    const uint64_t all = Overlap(load, load);
    uint64_t missing = all;
    for (const Access& store : Latest(stores_, kStoresInReach)) {
      has_near_miss_ |= IsWithin(kNearby, load.address, store.address);
      const uint64_t overlap = store.bytes != 0 ? Overlap(load, store) : 0;
      if ((overlap & missing) == 0) continue;
      Kind kind = Kind::kStraddles;
      if (overlap == all && missing == all) {
        kind = load.address == store.address ? Kind::kSameStart : Kind::kWithin;
      }
      Add(store, load, kind);
      value = kind == Kind::kSameStart ? store.value : Mix(value, store.value);
      missing &= ~overlap;
      if (missing == 0) break;
    }
    return value;
  }

  void Store(Access store, uint64_t value) {
    if (may_alias_) FollowAliases(store, loads_, Kind::kStoreAfterLoad);
    store.value = value;
    stores_.push_back(store);
  }

  static auto Latest(const std::vector<Access>& accesses, size_t count)
      -> std::ranges::subrange<std::vector<Access>::const_reverse_iterator> {
    const auto length =
        static_cast<ptrdiff_t>(std::min(count, accesses.size()));
    return {accesses.rbegin(), accesses.rbegin() + length};
  }

  void FollowAliases(const Access& access, const std::vector<Access>& earlier,
                     Kind kind) {
    size_t count = 0;
    for (const Access& other : Latest(earlier, kStoresInReach)) {
      if (AgeOf(other, access) != 0 || count == kMostAliases) break;
      if (other.instruction == access.instruction &&
          other.iteration == access.iteration)
        continue;
      if (IsWithin(kSameBase, access.address, other.address)) continue;
      Add(other, access, kind);
      ++count;
    }
  }

  // An instruction loads before it stores.
  static uint16_t AgeOf(const Access& from, const Access& to) {
    if (from.iteration == to.iteration) return 0;
    return to.iteration - from.iteration -
           (from.instruction < to.instruction ? 0 : 1);
  }

  void Add(const Access& from, const Access& to, Kind kind) {
    found_.push_back({to.instruction, from.instruction, AgeOf(from, to), kind});
  }

  bool may_alias_;
  RegisterCatalog& registers_;
  absl::flat_hash_map<RegisterId, uint64_t> values_;
  std::vector<Access> stores_;
  std::vector<Access> loads_;
  std::vector<MemoryDependency> found_;
  uint64_t loaded_ = 0;
  uint16_t iteration_ = 0;
  uint64_t unknown_addresses_ = 0;
  bool has_near_miss_ = false;
};

}  // namespace

std::vector<MemoryDependency> FindMemoryDependencies(
    std::span<const Instruction> instructions, bool may_alias,
    RegisterCatalog& registers) {
  const size_t stores =
      std::ranges::count(instructions, true, &Instruction::may_store);
  if (stores == 0 ||
      std::ranges::none_of(instructions, &Instruction::may_load)) {
    return {};
  }
  Tracer tracer(may_alias, registers);
  tracer.RunIteration(instructions);
  std::vector<MemoryDependency> before = tracer.RunIteration(instructions);
  if (tracer.MayMeetLater(stores)) {
    for (size_t i = std::min(kIterationsInReach, kStoresInReach / stores);
         i > 1; --i) {
      before = tracer.RunIteration(instructions);
    }
  }
  std::vector<MemoryDependency> lasting;
  std::ranges::set_intersection(before, tracer.RunIteration(instructions),
                                std::back_inserter(lasting));
  return lasting;
}

}  // namespace mca
