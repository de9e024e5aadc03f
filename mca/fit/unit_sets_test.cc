#include "mca/fit/unit_sets.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "gtest/gtest.h"

namespace mca {
namespace {

// Skylake's ports 0156, 06, 1, 15, 015, 01 and 5, on a core wide enough to show
// them.
TEST(SolveUnitsTest, FindsWhatEachTwoKindsShare) {
  const std::vector<uint32_t> truth = {0b1111, 0b1001, 0b0010, 0b0110,
                                       0b0111, 0b0011, 0b0100};
  UnitPuzzle puzzle = {.width = 8};
  for (size_t i = 0; i < truth.size(); ++i) {
    puzzle.kinds.push_back({std::popcount(truth[i]), /*is_vector=*/i >= 4});
    std::vector<double>& row = puzzle.mixes.emplace_back();
    for (const uint32_t other : truth)
      row.push_back(1.0 * (std::popcount(truth[i]) + std::popcount(other)) /
                    std::popcount(truth[i] | other));
  }
  const std::vector<uint32_t> sets = SolveUnits(puzzle);
  for (size_t i = 0; i < truth.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      EXPECT_EQ(std::popcount(sets[i] & sets[j]),
                std::popcount(truth[i] & truth[j]))
          << i << " " << j;
    }
  }
}

}  // namespace

}  // namespace mca
