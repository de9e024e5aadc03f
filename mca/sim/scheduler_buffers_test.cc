#include "mca/sim/scheduler_buffers.h"

#include "gtest/gtest.h"
#include "mca/builder/test_machine.h"
#include "mca/model/bits.h"
#include "mca/model/resource_layout.h"
#include "mca/model/stall.h"

namespace mca::test {
namespace {

TEST(SchedulerBuffersTest, FullBufferRefusesUntilAnOpIssues) {
  const ResourceLayout layout(kResources);
  SchedulerBuffers buffers(layout);
  buffers.Reserve(Bit(kLoad));
  EXPECT_EQ(buffers.Check(Bit(kLoad)), 0U);
  buffers.Reserve(Bit(kLoad));
  EXPECT_EQ(buffers.Check(Bit(kLoad) | Bit(kP01)),
            StallBit(Stall::kSchedulerFull));
  EXPECT_EQ(buffers.Check(Bit(kP01)), 0U);
  buffers.Release(Bit(kLoad));
  EXPECT_EQ(buffers.Check(Bit(kLoad)), 0U);
}

TEST(SchedulerBuffersTest, UnbufferedResourceRefusesUntilItsUnitIsFree) {
  const ResourceLayout layout(kResources);
  SchedulerBuffers buffers(layout);
  buffers.Reserve(Bit(kDivider));
  buffers.Release(Bit(kDivider));
  EXPECT_EQ(buffers.Check(Bit(kDivider)), StallBit(Stall::kBusyUnit));
  buffers.NoteFreed(Bit(kDivider));
  EXPECT_EQ(buffers.Check(Bit(kDivider)), 0U);
}

TEST(SchedulerBuffersTest, BusyUnitIsBlamedBeforeAFullBuffer) {
  const ResourceLayout layout(kResources);
  SchedulerBuffers buffers(layout);
  buffers.Reserve(Bit(kDivider) | Bit(kInOrder));
  EXPECT_EQ(buffers.Check(Bit(kDivider) | Bit(kInOrder)),
            StallBit(Stall::kBusyUnit));
}

}  // namespace
}  // namespace mca::test
