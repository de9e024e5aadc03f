#include "mca/builder/slot_assignment.h"

#include <span>
#include <utility>

#include "mca/builder/op.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/semantics.h"
#include "mca/model/traits.h"

namespace mca {
namespace {

void GiveSlots(int slots, Op& op) {
  op.slots = slots;
  op.shares_slot = false;
}

// A load rides with its computation, and a store's address with its data. A
// core whose store data takes no slot has all of an update ride in one.
void Fuse(const Parts& parts, const Splitting& splitting, std::span<Op> ops) {
  for (Op& op : ops.subspan(parts.loads, parts.computations))
    GiveSlots(op.timing->uops, op);
  if (parts.loads != 0 && parts.computations == 0 &&
      (!parts.stores || splitting[OpRole::kStoreData].uops != 0)) {
    GiveSlots(1, ops[parts.loads - 1]);
  }
  if (!parts.stores) return;
  if (parts.computations == 0 || ops.back().timing->uops != 0)
    return GiveSlots(1, ops.back());
  Op& computation = ops[parts.loads + parts.computations - 1];
  GiveSlots(std::exchange(computation.slots, 0), ops.back());
  computation.shares_slot = true;
}

}  // namespace

int AssignSlots(const Parts& parts, const Semantics& semantics,
                const Splitting& splitting, std::span<Op> ops) {
  Fuse(parts, splitting, ops);
  int uops = 0;
  for (const Op& op : ops) uops += op.slots;
  const Unlamination rule = splitting.unlamination;
  if (rule == Unlamination::kNever) return uops;

  // No op has room for both a constant and an address from the program counter,
  // so even the decoders keep those apart. An index parts them only later.
  constexpr Traits kTooLong = trait::kPcRelative | trait::kHasImmediate;
  const bool never_fuses = (semantics.traits & kTooLong) == kTooLong;
  const bool is_indexed = (semantics.traits & trait::kIndexed) != 0;
  const bool always_parts =
      never_fuses || (is_indexed && rule == Unlamination::kIndexed);
  const bool parts_load =
      parts.loads != 0 && parts.computations != 0 &&
      (always_parts || (is_indexed && !semantics.is_two_operand));
  const bool parts_store = parts.stores && always_parts;
  if (parts_load) GiveSlots(1, ops.front());
  if (parts_store) GiveSlots(1, ops[ops.size() - 2]);
  return uops + (never_fuses ? int{parts_load} + int{parts_store} : 0);
}

}  // namespace mca
