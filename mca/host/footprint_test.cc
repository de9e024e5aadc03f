#include "mca/host/footprint.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gtest/gtest.h"
#include "mca/host/setup.h"
#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"

namespace mca {
namespace {

using Event = LiftedLoop::Event;

Footprint Walk(Event event, uint64_t start, uint64_t stride) {
  std::vector<uint64_t> log(1000);
  for (size_t i = 0; i < log.size(); ++i) log[i] = start + i * stride;
  return FootprintOf({&event, 1}, log);
}

TEST(FootprintTest, TripsEndWhereASetOrThePagesRunOut) {
  EXPECT_EQ(Walk({.bytes = 8}, kArraysStart, 8).trips, 1000);
  EXPECT_EQ(Walk({.bytes = 8}, kArraysStart, kLineBytes).trips, 512);
  EXPECT_EQ(Walk({.bytes = 8}, kArraysStart, kPageBytes).trips, 8);
  EXPECT_EQ(Walk({.bytes = 8}, kArraysStart, kPageBytes + kLineBytes).trips,
            kMostPages);
}

TEST(FootprintTest, SplitsAndStoresAreCounted) {
  const Footprint footprint =
      Walk({.bytes = 8, .is_store = true}, kArraysStart + 4, 8);
  EXPECT_EQ(footprint.split_accesses, 125);
  EXPECT_EQ(footprint.stored_lines.size(), 126);
}

TEST(FootprintTest, TheCodeAndItsControlsAreNoData) {
  for (const uint64_t address :
       {uint64_t{0}, kCodeStart, kControlsStart, uint64_t{0x5555'5555'0000}})
    EXPECT_TRUE(Walk({.bytes = 1}, address, 0).leaves_arena);
}

}  // namespace

}  // namespace mca
