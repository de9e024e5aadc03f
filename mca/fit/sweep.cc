#include "mca/fit/sweep.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mca/fit/lab.h"
#include "mca/isa/x86/timing/experiments.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

constexpr int kRetries = 2;
// Beyond this, the fillers that it would take hide a slot more or less.
constexpr double kMostCyclesForSlots = 6;
// A chain that is quicker than this for each link has no unit in it.
constexpr double kLeastLatency = 0.7;

class Sweeper {
 public:
  Sweeper(Lab& lab, int width) : lab_(lab), width_(width) {}

  absl::StatusOr<FormFacts> Study(const Form& form) {
    const absl::StatusOr<double> cycles = lab_.TimeMix(std::array{&form});
    if (!cycles.ok()) return cycles.status();
    FormFacts facts = {.form = &form, .cycles = *cycles};
    if (absl::Status status = TimeChains(facts); !status.ok()) return status;
    CountSlots(facts);
    FindIdioms(facts);
    return facts;
  }

 private:
  double RoundTrip(RegisterKind kind, bool is_legacy) {
    const auto [entry, is_new] = round_trips_.try_emplace({kind, is_legacy});
    if (is_new) {
      entry->second =
          lab_.TimePass(lab_.experiments().RoundTrip(kind, is_legacy), true)
              .value_or(HUGE_VAL);
    }
    return entry->second;
  }

  // The two ways cannot be timed apart, so this one counts as half. What an
  // older encoding adds is for the other, which merges into a wider register.
  double Inward(RegisterKind kind) {
    return std::min(RoundTrip(kind, false), RoundTrip(kind, true)) / 2;
  }

  absl::Status TimeChains(FormFacts& facts) {
    std::vector<std::pair<int, double>> by_input;
    double longest = 0;
    for (const X86Experiments::Chain& chain :
         lab_.experiments().Chains(*facts.form)) {
      const absl::StatusOr<double> pass = lab_.TimePass(chain.code);
      if (!pass.ok()) return pass.status();
      double cycles = *pass / chain.links;
      if (chain.inward) cycles -= Inward(*chain.inward);
      if (chain.outward)
        cycles -= RoundTrip(*chain.outward, facts.form->is_legacy) -
                  Inward(*chain.outward);
      if (chain.inward || chain.outward) cycles = std::fmax(cycles, 1.0);
      by_input.emplace_back(chain.input, cycles);
      longest = std::max(longest, cycles);
    }
    if (by_input.empty()) return absl::OkStatus();
    // An odd round trip leaves halves, which must not all go one way.
    const bool is_outward =
        facts.form->results.front().kind != RegisterKind::kGeneral;
    facts.latency = longest < kLeastLatency
                        ? 0
                        : Round(longest + (is_outward ? 0.1 : -0.1));
    if (facts.latency == 0 && facts.form->is_copy) facts.idiom = Idiom::kMove;
    for (const auto& [input, cycles] : by_input) {
      // A chain as slow as independent copies shows only their rate.
      const int advance =
          Round(longest -
                (cycles < 1.2 * facts.cycles ? std::min(cycles, 1.0) : cycles));
      if (input >= 0 && longest - cycles > kLeastLatency)
        facts.advances.emplace_back(input, std::min(advance, 100));
    }
    return absl::OkStatus();
  }

  // Among enough fillers, only dispatch limits it.
  void CountSlots(FormFacts& facts) {
    if (facts.cycles * width_ < 1.8 || facts.cycles > kMostCyclesForSlots)
      return;
    const int fillers = Round(1.5 * facts.cycles * width_) + 2;
    const absl::StatusOr<double> cycles =
        lab_.TimeMix(Interleave(facts.form, 1, nullptr, fillers));
    if (!cycles.ok()) return;
    // The counter and the end of a trip cost a little.
    const double slots = *cycles * width_ * 0.985 - fillers -
                         X86Experiments::CountBreakers(*facts.form);
    facts.uops = std::clamp(Round(slots), 1, Round(facts.cycles * width_));
  }

  void FindIdioms(FormFacts& facts) {
    const Form& form = *facts.form;
    const auto time = [&](const Code& code) {
      return code.empty() ? std::nullopt
                          : std::optional(lab_.TimePass(code).value_or(NAN));
    };
    if (facts.latency > facts.cycles + 0.4) {
      facts.has_false_dependency =
          time(lab_.experiments().SameResult(form)).value_or(0) >
          std::max(facts.cycles + 0.3, 0.85 * facts.latency);
    }
    if (facts.latency == 0 || facts.latency > 2 || facts.cycles > kLeastLatency)
      return;
    const double same =
        time(lab_.experiments().SameRegister(form)).value_or(NAN);
    if (!(same < kLeastLatency)) return;
    const bool needs_no_unit =
        same * width_ < 1.3 || same < 0.85 * facts.cycles;
    facts.idiom = form.gives_zero && needs_no_unit ? Idiom::kZero
                                                   : Idiom::kBreaksDependencies;
  }

  Lab& lab_;
  int width_;
  std::map<std::pair<RegisterKind, bool>, double> round_trips_;
};

}  // namespace

absl::StatusOr<SweptForms> SweepForms(std::span<const Form> forms, Lab& lab,
                                      Progress progress) {
  const absl::StatusOr<int> width = lab.FindWidth();
  if (!width.ok()) return width.status();
  SweptForms result = {.width = *width};
  Sweeper sweeper(lab, result.width);
  for (const Form& form : forms) {
    absl::StatusOr<FormFacts> facts = sweeper.Study(form);
    // A common instruction must not be lost to a busy moment.
    for (int i = 0; i < kRetries && absl::IsAborted(facts.status()); ++i)
      facts = sweeper.Study(form);
    if (absl::IsUnimplemented(facts.status())) result.absent.push_back(&form);
    if (facts.ok()) result.timed.push_back(*std::move(facts));
    progress(static_cast<double>(&form - forms.data() + 1) /
             static_cast<double>(forms.size()));
  }
  return result;
}

}  // namespace mca
