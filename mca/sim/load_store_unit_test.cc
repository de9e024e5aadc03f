#include "mca/sim/load_store_unit.h"

#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mca/builder/block.h"
#include "mca/model/processor_model.h"
#include "mca/model/rules.h"
#include "mca/model/stall.h"
#include "mca/sim/clock.h"

namespace mca {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

constexpr InstrDesc kLoad = {.may_load = true};
constexpr InstrDesc kStore = {.may_store = true};
constexpr InstrDesc kLoadBarrier = {.may_load = true, .is_load_barrier = true};
constexpr InstrDesc kStoreBarrier = {.may_store = true,
                                     .is_store_barrier = true};
constexpr bool kToIssue = false;
constexpr bool kToComplete = true;

LoadStoreUnit MakeUnit(bool assumes_no_alias = true) {
  return LoadStoreUnit({.load_queue = {.size = 2},
                        .store_queue = {.size = 1},
                        .assumes_no_alias = assumes_no_alias,
                        .rules = LlvmMcaRules()},
                       16);
}

// Places the access, and returns the groups that it waits for.
std::vector<std::pair<int, bool>> Place(LoadStoreUnit& unit,
                                        const InstrDesc& op, Cycle now = 0) {
  std::vector<std::pair<int, bool>> waits;
  for (const auto [group, must_complete] :
       unit.at(unit.Place(op, now).slot).predecessors()) {
    waits.emplace_back(group, must_complete);
  }
  return waits;
}

TEST(LoadStoreUnitTest, EachQueueFillsByItself) {
  LoadStoreUnit unit = MakeUnit();
  unit.TakeEntries(kStore);
  unit.TakeEntries(kLoad);
  EXPECT_EQ(unit.Check(kStore), StallBit(Stall::kStoreQueue));
  EXPECT_EQ(unit.Check(kLoad), 0U);
  unit.TakeEntries(kLoad);
  EXPECT_EQ(unit.Check(kLoad), StallBit(Stall::kLoadQueue));
  unit.FreeEntries(kLoad);
  EXPECT_EQ(unit.Check(kLoad), 0U);
}

TEST(LoadStoreUnitTest, LoadsShareAGroupUntilAStoreComesBetween) {
  LoadStoreUnit unit = MakeUnit();
  EXPECT_FALSE(unit.Place(kLoad, 0).has_joined);
  EXPECT_TRUE(unit.Place(kLoad, 0).has_joined);
  unit.Place(kStore, 0);
  EXPECT_FALSE(unit.Place(kLoad, 0).has_joined);
}

TEST(LoadStoreUnitTest, GroupHasIssuedWithItsLastMemberAndIsThenClosed) {
  LoadStoreUnit unit = MakeUnit();
  unit.Place(kLoad, 0);
  LoadStoreUnit::Group& group = unit.at(unit.Place(kLoad, 0).slot);
  EXPECT_FALSE(LoadStoreUnit::NoteIssued(group, kLoad, 9));
  EXPECT_TRUE(LoadStoreUnit::NoteIssued(group, kLoad, 5));
  EXPECT_EQ(group.done_at, 9);
  EXPECT_FALSE(unit.Place(kLoad, 1).has_joined);
}

TEST(LoadStoreUnitTest, WithoutAliasingStoresOnlyIssueInOrder) {
  LoadStoreUnit unit = MakeUnit();
  Place(unit, kLoad);
  EXPECT_THAT(Place(unit, kStore), ElementsAre(Pair(1, kToIssue)));
  EXPECT_THAT(Place(unit, kLoad), IsEmpty());
}

TEST(LoadStoreUnitTest, WithAliasingEachWaitsForTheOtherToComplete) {
  LoadStoreUnit unit = MakeUnit(/*assumes_no_alias=*/false);
  Place(unit, kLoad);
  EXPECT_THAT(Place(unit, kStore), ElementsAre(Pair(1, kToComplete)));
  EXPECT_THAT(Place(unit, kLoad), ElementsAre(Pair(2, kToComplete)));
}

TEST(LoadStoreUnitTest, CompletedGroupIsNotWaitedFor) {
  LoadStoreUnit unit = MakeUnit(/*assumes_no_alias=*/false);
  LoadStoreUnit::NoteIssued(unit.at(unit.Place(kStore, 0).slot), kStore, 3);
  EXPECT_THAT(Place(unit, kLoad, 3), IsEmpty());
}

TEST(LoadStoreUnitTest, LoadBarrierSeparatesTheLoadsAroundIt) {
  LoadStoreUnit unit = MakeUnit();
  Place(unit, kLoad);
  EXPECT_THAT(Place(unit, kLoadBarrier), ElementsAre(Pair(1, kToComplete)));
  EXPECT_THAT(Place(unit, kLoad), ElementsAre(Pair(2, kToComplete)));
}

TEST(LoadStoreUnitTest, StoreBarrierHoldsStoresButNotLoads) {
  LoadStoreUnit unit = MakeUnit();
  Place(unit, kStoreBarrier);
  EXPECT_THAT(Place(unit, kStore), ElementsAre(Pair(1, kToComplete)));
  EXPECT_THAT(Place(unit, kLoad), IsEmpty());
}

}  // namespace
}  // namespace mca
