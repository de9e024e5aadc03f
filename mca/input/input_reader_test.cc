#include "mca/input/input_reader.h"

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mca/cpu/cpu_chooser.h"
#include "mca/cpu/decoder.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

using ::testing::ElementsAre;

// The address, the size, and whether it closes a loop.
using Place = std::tuple<uint64_t, int, bool>;

std::vector<Place> PlacesInFirstRegion(const std::string& text) {
  CpuChooser cpus({.triple = "x86_64", .name = "skylake"}, {});
  const InputOptions options;
  const absl::StatusOr<OpenedInput> opened =
      OpenInput({.bytes = text}, options, FunctionFilter(), cpus);
  if (!opened.ok()) {
    ADD_FAILURE() << opened.status();
    return {};
  }
  Decoder decoder(*opened->cpu);
  const Region region = opened->program->Read(0, decoder).front();
  std::vector<Place> places;
  places.reserve(region.instructions.size());
  for (const MachineInstruction& each : region.instructions) {
    places.emplace_back(each.placement.address, each.placement.size,
                        each.placement.closes_loop);
  }
  return places;
}

TEST(PlacementTest, AHexBlockIsALoopOnlyIfItBranchesToItsStart) {
  EXPECT_THAT(PlacesInFirstRegion("48ffc975fb"),
              ElementsAre(Place(0, 3, false), Place(3, 2, true)));
  EXPECT_THAT(PlacesInFirstRegion("48ffc97500"),
              ElementsAre(Place(0, 3, false), Place(3, 2, false)));
}

TEST(PlacementTest, ALockPrefixBelongsToItsInstruction) {
  EXPECT_THAT(PlacesInFirstRegion("f0ff07"), ElementsAre(Place(0, 3, false)));
}

TEST(PlacementTest, ALoopWithoutAlignmentStartsAtZero) {
  EXPECT_THAT(PlacesInFirstRegion("nop\ntop: dec %rcx\njnz top"),
              ElementsAre(Place(0, 3, false), Place(3, 2, true)));
}

TEST(PlacementTest, AlignmentGivesAddressesAndPadding) {
  EXPECT_THAT(
      PlacesInFirstRegion("nop\ntop: dec %rcx\n.p2align 3\njnz top"),
      ElementsAre(Place(1, 3, false), Place(4, 4, false), Place(8, 2, true)));
}

TEST(PlacementTest, ABranchIsAsShortAsItsDistanceAllows) {
  EXPECT_EQ(PlacesInFirstRegion("top:\n.rept 126\nnop\n.endr\njnz top").back(),
            Place(126, 2, true));
  EXPECT_EQ(PlacesInFirstRegion("top:\n.rept 127\nnop\n.endr\njnz top").back(),
            Place(127, 6, true));
}

TEST(PlacementTest, AListingKeepsItsAddressesAndSizes) {
  EXPECT_THAT(PlacesInFirstRegion("a0: dec %rcx\na3: jne 0xa0\na9: ret"),
              ElementsAre(Place(0xa0, 3, false), Place(0xa3, 6, true)));
}

}  // namespace
}  // namespace mca
