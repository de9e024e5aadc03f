#include "mca/fit/unit_sets.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "llvm/ADT/STLExtras.h"
#include "mca/model/bits.h"

namespace mca {
namespace {

constexpr int kUnits = 20;
constexpr int kStarts = 24;
constexpr int kSteps = 30'000;
// Where dispatch hides the answer, kinds of one domain are taken to share
// units, and others not to.
constexpr double kPrejudice = 0.002;

// Of one kind against all the others.
double CostOf(const UnitPuzzle& puzzle, std::span<const uint32_t> sets,
              size_t kind) {
  double cost = 0;
  for (size_t other = 0; other < sets.size(); ++other) {
    if (other == kind) continue;
    const int shared = std::popcount(sets[kind] & sets[other]);
    const bool is_kin =
        puzzle.kinds[kind].is_vector == puzzle.kinds[other].is_vector;
    // A kind as wide as dispatch may well have all units.
    const bool is_all = std::max(puzzle.kinds[kind].units,
                                 puzzle.kinds[other].units) >= puzzle.width;
    cost += kPrejudice * (is_kin || is_all ? -shared : 5 * shared);
    const int count = puzzle.kinds[kind].units + puzzle.kinds[other].units;
    const double error =
        static_cast<double>(count) / std::min(count - shared, puzzle.width) -
        puzzle.mixes[kind][other];
    if (!std::isnan(error)) cost += error * error;
  }
  return cost;
}

// Simulated annealing, whose step moves one kind from one unit to another.
std::vector<uint32_t> Anneal(const UnitPuzzle& puzzle, std::mt19937& random) {
  std::vector<uint32_t> sets;
  sets.reserve(puzzle.kinds.size());
  for (const UnitPuzzle::Kind& kind : puzzle.kinds)
    sets.push_back((Bit(kind.units) - 1) << (kind.is_vector ? 8 : 0));
  for (int step = 0; step < kSteps; ++step) {
    const size_t kind = random() % sets.size();
    const uint32_t old = sets[kind];
    uint32_t leaving = old;
    for (size_t skipped = random() % puzzle.kinds[kind].units; skipped != 0;
         --skipped)
      leaving &= leaving - 1;
    const uint32_t joining = Bit(random() % kUnits);
    if ((old & joining) != 0) continue;
    const double before = CostOf(puzzle, sets, kind);
    sets[kind] = old ^ Bit(std::countr_zero(leaving)) ^ joining;
    const double temperature =
        0.2 * std::pow(0.001, static_cast<double>(step) / kSteps);
    const double chance =
        std::exp((before - CostOf(puzzle, sets, kind)) / temperature);
    if (static_cast<double>(random()) > chance * std::mt19937::max())
      sets[kind] = old;
  }
  return sets;
}

std::vector<uint32_t> Renumbered(std::span<const uint32_t> sets) {
  std::vector<int> order;
  std::vector<uint32_t> result;
  for (const uint32_t set : sets) {
    uint32_t& renumbered = result.emplace_back();
    for (const int unit : Bits(set)) {
      if (!llvm::is_contained(order, unit)) order.push_back(unit);
      renumbered |= Bit(std::ranges::find(order, unit) - order.begin());
    }
  }
  return result;
}

}  // namespace

std::vector<uint32_t> SolveUnits(const UnitPuzzle& puzzle) {
  if (puzzle.kinds.empty()) return {};
  std::mt19937 random(puzzle.kinds.size());
  std::vector<uint32_t> best;
  double least = HUGE_VAL;
  for (int start = 0; start < kStarts; ++start) {
    std::vector<uint32_t> sets = Anneal(puzzle, random);
    double cost = 0;
    for (size_t kind = 0; kind < sets.size(); ++kind)
      cost += CostOf(puzzle, sets, kind);
    if (cost >= least) continue;
    least = cost;
    best = std::move(sets);
  }
  return Renumbered(best);
}

}  // namespace mca
