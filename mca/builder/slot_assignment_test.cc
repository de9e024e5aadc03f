#include "mca/builder/slot_assignment.h"

#include <array>
#include <cstddef>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mca/builder/op.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"
#include "mca/model/traits.h"

namespace mca {
namespace {

using ::testing::ElementsAre;

constexpr Parts kLoad = {.loads = 1};
constexpr Parts kLoadAndCompute = {.loads = 1, .computations = 1};
constexpr Parts kStore = {.stores = true};
constexpr Parts kUpdate = {.loads = 1, .computations = 1, .stores = true};

class AssignSlotsTest : public testing::Test {
 protected:
  AssignSlotsTest() { roles_.fill({.uops = 1}); }

  std::vector<int> SlotsOf(const Parts& parts) {
    std::vector<Op> ops(parts.loads + parts.computations +
                        (parts.stores ? 2 : 0));
    for (Op& op : ops) {
      op.timing = &roles_.front();
      op.shares_slot = true;
    }
    if (parts.stores) ops.back().timing = &store_data();
    decoded_ = AssignSlots(parts, semantics_, splitting_, ops);
    std::vector<int> slots;
    slots.reserve(ops.size());
    for (const Op& op : ops) {
      EXPECT_EQ(op.shares_slot, op.slots == 0);
      slots.push_back(op.slots);
    }
    return slots;
  }

  Timing& store_data() {
    return roles_[static_cast<size_t>(OpRole::kStoreData)];
  }

  std::array<Timing, static_cast<size_t>(OpRole::kStackSync) + 1> roles_;
  Splitting splitting_ = {.roles = roles_};
  Semantics semantics_;
  int decoded_ = 0;
};

TEST_F(AssignSlotsTest, ALoadAndAStoresAddressRideWithTheNextOp) {
  EXPECT_THAT(SlotsOf(kLoad), ElementsAre(1));
  EXPECT_THAT(SlotsOf(kLoadAndCompute), ElementsAre(0, 1));
  EXPECT_THAT(SlotsOf(kStore), ElementsAre(0, 1));
  EXPECT_THAT(SlotsOf(kUpdate), ElementsAre(0, 1, 0, 1));
  EXPECT_EQ(decoded_, 2);
}

TEST_F(AssignSlotsTest, AnUpdateTakesOneSlotWhereStoreDataTakesNone) {
  store_data().uops = 0;
  EXPECT_THAT(SlotsOf(kUpdate), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(SlotsOf(kStore), ElementsAre(0, 1));
}

TEST_F(AssignSlotsTest, AnIndexPartsOpsAfterTheDecoders) {
  semantics_.traits = trait::kIndexed;
  EXPECT_THAT(SlotsOf(kUpdate), ElementsAre(0, 1, 0, 1));
  splitting_.unlamination = Unlamination::kIndexed;
  EXPECT_THAT(SlotsOf(kUpdate), ElementsAre(1, 1, 1, 1));
  EXPECT_EQ(decoded_, 2);
}

TEST_F(AssignSlotsTest, LaterCoresKeepTwoOperandsAndStoresTogether) {
  semantics_.traits = trait::kIndexed;
  splitting_.unlamination = Unlamination::kIndexedUnlessTwoOperands;
  EXPECT_THAT(SlotsOf(kLoadAndCompute), ElementsAre(1, 1));
  EXPECT_THAT(SlotsOf(kStore), ElementsAre(0, 1));
  semantics_.is_two_operand = true;
  EXPECT_THAT(SlotsOf(kLoadAndCompute), ElementsAre(0, 1));
}

TEST_F(AssignSlotsTest, AConstantWithARelativeAddressNeverFuses) {
  semantics_.traits = trait::kPcRelative | trait::kHasImmediate;
  splitting_.unlamination = Unlamination::kIndexed;
  EXPECT_THAT(SlotsOf(kUpdate), ElementsAre(1, 1, 1, 1));
  EXPECT_EQ(decoded_, 4);
}

}  // namespace
}  // namespace mca
