#ifndef MCA_FIT_UNIT_SETS_H_
#define MCA_FIT_UNIT_SETS_H_

#include <cstdint>
#include <vector>

namespace mca {

// Kinds of instruction that each run on any of a few units.
struct UnitPuzzle {
  struct Kind {
    int units = 1;
    bool is_vector = false;
  };

  int width = 0;
  std::vector<Kind> kinds;
  // For each two kinds: the cycles of a mix that has a cycle's worth of each.
  // With no unit in common that is 1, and with all 2. NaN if it is not known.
  std::vector<std::vector<double>> mixes;
};

// A set of units for each kind, as bits, that explains the mixes best. The
// units are numbered from 0 without a gap.
std::vector<uint32_t> SolveUnits(const UnitPuzzle& puzzle);

}  // namespace mca

#endif  // MCA_FIT_UNIT_SETS_H_
