// Forms of one micro-op fall into kinds that run on the same units. The mixes
// of each two kinds give those sets. Any other form is then timed beside enough
// of each kind to fill its units: what it adds to that time is its use of them.

#include "mca/fit/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringRef.h"
#include "mca/fit/lab.h"
#include "mca/fit/sweep.h"
#include "mca/fit/unit_sets.h"
#include "mca/isa/x86/timing/experiments.h"
#include "mca/isa/x86/timing/forms.h"

namespace mca {
namespace {

constexpr size_t kMostKinds = 20;
// Of a mix with a cycle's worth of two forms, where 2 is all units in common.
constexpr double kSameUnits = 1.86;
constexpr double kMostRateError = 0.035;
constexpr double kSlowCycles = 4.5;

class UnitFinder {
 public:
  UnitFinder(const SweptForms& forms, Lab& lab)
      : forms_(forms.timed), width_(forms.width), lab_(lab) {}

  Units Find(Progress progress) && {
    std::vector<const FormFacts*> order;
    order.reserve(forms_.size());
    for (const FormFacts& facts : forms_) order.push_back(&facts);
    // The first of each kind stands for it, so it had better be a quick one.
    std::ranges::sort(order, {}, [](const FormFacts* facts) {
      const Form& form = *facts->form;
      return std::tuple(!form.is_sociable, form.is_legacy,
                        form.keeps_upper_bits || form.has_implicit_registers,
                        facts->latency, form.role.empty(), facts);
    });
    absl::flat_hash_map<const FormFacts*, size_t> kind_of;
    size_t done = 0;
    const auto advance = [&] {
      progress(static_cast<double>(++done) / 2 /
               static_cast<double>(order.size()));
    };
    for (const FormFacts* facts : order) {
      if (const std::optional<size_t> kind = KindOf(*facts))
        kind_of[facts] = *kind;
      advance();
    }
    Solve();
    for (const FormFacts& facts : forms_) {
      const auto kind = kind_of.find(&facts);
      units_.uses.push_back(
          kind != kind_of.end()
              ? Units::Uses{{units_.groups[kinds_[kind->second].group].name, 1}}
              : UsesOf(facts));
      advance();
    }
    return std::move(units_);
  }

 private:
  struct Kind {
    const Form* form = nullptr;
    int units = 0;
    std::map<llvm::StringRef, int> roles;  // Of its forms, counted.
    size_t group = 0;
  };
  // Forms that agree in all this are taken to use the same units.
  using Kin = std::tuple<std::string, int, int, int>;

  static Kin KinOf(const FormFacts& facts) {
    return {facts.form->family + facts.form->when.str(), facts.latency,
            facts.uops, Round(4 * std::log2(facts.cycles))};
  }

  // 0 unless copies fill a whole number of units.
  static int CountUnits(double cycles) {
    const int units = Round(1.03 / cycles);
    return std::abs(units * cycles - 1) < 0.13 ? units : 0;
  }

  double TimePair(const Form* form, int units, const Kind& other,
                  bool is_careful) {
    return lab_
        .TimeMix(Interleave(form, units, other.form, other.units), is_careful)
        .value_or(NAN);
  }

  std::optional<size_t> KindOf(const FormFacts& facts) {
    const Form& form = *facts.form;
    const int units = CountUnits(facts.cycles);
    if (units == 0 || facts.uops != 1 || facts.latency == 0 ||
        X86Experiments::CountBreakers(form) != 0)
      return std::nullopt;
    const auto [entry, is_new] = kind_of_kin_.try_emplace(KinOf(facts));
    if (is_new) entry->second = FindKind(form, units);
    if (is_new && !entry->second && CanFoundKind(facts, units)) {
      entry->second = kinds_.size();
      kinds_.push_back({&form, units});
    }
    if (entry->second && !form.role.empty())
      ++kinds_[*entry->second].roles[form.role];
    return entry->second;
  }

  // Two kinds can also share a port of the register file, so one whose results
  // go to the same place comes first.
  std::optional<size_t> FindKind(const Form& form, int units) {
    const auto result_of = [](const Form& each) {
      return each.results.empty() ? RegisterKind::kFlags
                                  : each.results.front().kind;
    };
    for (const bool is_alike : {true, false}) {
      for (size_t i = 0; i < kinds_.size(); ++i) {
        const Form& other = *kinds_[i].form;
        // Where one kind alone fills the width, a mix cannot tell.
        if (kinds_[i].units == units &&
            (result_of(other) == result_of(form)) == is_alike &&
            (units < width_ || other.is_vector == form.is_vector) &&
            TimePair(&form, units, kinds_[i], false) > kSameUnits) {
          return i;
        }
      }
    }
    return std::nullopt;
  }

  bool CanFoundKind(const FormFacts& facts, int units) {
    const Form& form = *facts.form;
    const bool is_chained =
        facts.has_false_dependency ||
        std::ranges::any_of(form.inputs, &Form::Slot::is_tied);
    // Chains through too few registers would pass for a lack of units.
    if (kinds_.size() == kMostKinds || !form.is_sociable ||
        form.keeps_upper_bits || form.has_implicit_registers ||
        (is_chained && facts.latency * units > 8) || form.role.empty() ||
        !form.when.empty()) {
      return false;
    }
    const double cycles =
        lab_.TimeMix(std::array{&form}, /*is_careful=*/true).value_or(NAN);
    return std::abs(units * cycles - 1.01) < kMostRateError;
  }

  void Solve() {
    UnitPuzzle puzzle = {
        .width = width_,
        .mixes = {kinds_.size(), std::vector<double>(kinds_.size(), NAN)}};
    for (size_t i = 0; i < kinds_.size(); ++i) {
      puzzle.kinds.push_back({kinds_[i].units, kinds_[i].form->is_vector});
      for (size_t j = 0; j < i; ++j)
        puzzle.mixes[i][j] = puzzle.mixes[j][i] =
            TimePair(kinds_[i].form, kinds_[i].units, kinds_[j], true);
    }
    const std::vector<uint32_t> sets = SolveUnits(puzzle);
    for (size_t i = 0; i < kinds_.size(); ++i) {
      auto& groups = units_.groups;
      kinds_[i].group =
          std::ranges::find(groups, sets[i], &Units::Group::units) -
          groups.begin();
      if (kinds_[i].group != groups.size()) continue;
      groups.push_back({NameOf(kinds_[i]), sets[i], kinds_[i].form->is_vector});
      blockers_.push_back(&kinds_[i]);
    }
    std::ranges::sort(blockers_, {}, [](const Kind* kind) {
      return std::pair(kind->units, kind);
    });
  }

  // After most of its forms, or else the next most.
  std::string NameOf(const Kind& kind) const {
    std::vector<std::pair<int, llvm::StringRef>> roles;
    roles.reserve(kind.roles.size());
    for (const auto& [role, count] : kind.roles)
      roles.emplace_back(-count, role);
    std::ranges::sort(roles);
    for (const auto& [count, role] : roles) {
      if (std::ranges::count(units_.groups, role, &Units::Group::name) == 0)
        return role.str();
    }
    return absl::StrCat(roles.front().second.str(), units_.groups.size());
  }

  Units::Uses UsesOf(const FormFacts& facts) {
    const auto [entry, is_new] = uses_of_kin_.try_emplace(KinOf(facts));
    Units::Uses& uses = entry->second;
    if (!is_new || facts.latency == 0) return uses;
    std::vector<std::pair<uint32_t, int>> found;
    // A micro-op can be pumped twice through a narrow unit. One for a divider
    // holds up its neighbours without needing their units.
    int left =
        facts.form->divides || facts.cycles > kSlowCycles ? 0 : 2 * facts.uops;
    double explained =
        static_cast<double>(facts.uops +
                            X86Experiments::CountBreakers(*facts.form)) /
        width_;
    for (const Kind* kind : blockers_) {
      const Units::Group& group = units_.groups[kind->group];
      if (left == 0 || (group.is_vector && !facts.form->is_vector)) continue;
      int within = 0;
      for (const auto& [units, cycles] : found)
        within += (units & ~group.units) == 0 ? cycles : 0;
      // It cannot use more of them than its own rate leaves room for.
      const int most = static_cast<int>(facts.cycles * kind->units * 1.1);
      if (most <= within) continue;
      const int cycles =
          std::min({CyclesOn(*kind, facts), most, within + left}) - within;
      if (cycles <= 0) continue;
      left -= cycles;
      found.emplace_back(group.units, cycles);
      uses.emplace_back(group.name, cycles);
      explained = std::max(explained,
                           static_cast<double>(within + cycles) / kind->units);
    }
    if (facts.cycles > 0.9 && explained < 0.75 * facts.cycles)
      uses.emplace_back(facts.form->slow_unit,
                        std::min(Round(facts.cycles), 10'000));
    return uses;
  }

  int CyclesOn(const Kind& kind, const FormFacts& facts) {
    if (kind.units >= width_)
      return kind.form->is_vector == facts.form->is_vector ? facts.uops : 0;
    // So many that neither the form's own rate nor dispatch is the limit.
    const int slots = facts.uops + X86Experiments::CountBreakers(*facts.form);
    const int cycles = std::max({2, Round(2 * facts.cycles),
                                 3 * slots / 2 / (width_ - kind.units) + 1});
    const int blockers = cycles * kind.units;
    const absl::StatusOr<double> mix =
        lab_.TimeMix(Interleave(facts.form, 1, kind.form, blockers));
    if (!mix.ok()) return 0;
    // Ops that could go elsewhere are sometimes bound to the busy units, which
    // adds a part of a cycle.
    return static_cast<int>(*mix * 0.985 * kind.units - blockers + 0.3);
  }

  std::span<const FormFacts> forms_;
  int width_;
  Lab& lab_;
  std::vector<Kind> kinds_;
  std::vector<const Kind*>
      blockers_;  // One for each group, the smallest first.
  std::map<Kin, std::optional<size_t>> kind_of_kin_;
  std::map<Kin, Units::Uses> uses_of_kin_;
  Units units_;
};

}  // namespace

Units FindUnits(const SweptForms& forms, Lab& lab, Progress progress) {
  return UnitFinder(forms, lab).Find(progress);
}

}  // namespace mca
