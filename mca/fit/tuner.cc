#include "mca/fit/tuner.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/fit/draft.h"
#include "mca/fit/lab.h"
#include "mca/fit/predictor.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/builtin_models.h"
#include "tablegen/model_loader.h"
#include "tablegen/user_model.h"

namespace mca {
namespace {

constexpr int kMostPasses = 3;
// A loop that no choice explains must not decide between them.
constexpr double kMostError = 0.6;
// A mechanism that gains less than this is more likely noise.
constexpr double kLeastGain = 0.0003;

// Returns whether the setting has changed.
absl::StatusOr<bool> TuneOne(
    Draft::Setting& setting,
    absl::FunctionRef<absl::StatusOr<double>()> evaluate) {
  const size_t old = setting.choice;
  std::vector<double> errors;
  for (setting.choice = 0; setting.choice < setting.knob.choices.size();
       ++setting.choice) {
    const absl::StatusOr<double> error = evaluate();
    if (!error.ok()) return error.status();
    errors.push_back(*error);
  }
  const auto [least, most] = std::ranges::minmax_element(errors);
  setting.choice = old;
  if (*most - *least <= kLeastGain) return false;
  setting.choice =
      std::ranges::find_if(
          errors, [&](double error) { return error <= *least + kLeastGain; }) -
      errors.begin();
  setting.source = setting.knob.topic.empty() ? Draft::Source::kFitted
                                              : Draft::Source::kTimed;
  return setting.choice != old;
}

}  // namespace

double MeanError(const Cpu& cpu, std::span<const TimedLoop> loops,
                 double most) {
  std::atomic<size_t> next = 0;
  std::vector<double> errors(loops.size());
  const auto work = [&] {
    Predictor predictor(cpu);
    for (size_t i = next++; i < loops.size(); i = next++) {
      errors[i] = std::min(
          std::abs(predictor.CyclesOf(loops[i].code).value_or(HUGE_VAL) /
                       loops[i].cycles -
                   1),
          most);
    }
  };
  std::vector<std::jthread> helpers(
      std::min<size_t>(std::max(std::thread::hardware_concurrency(), 1U),
                       1 + loops.size() / 100) -
      1);
  for (std::jthread& helper : helpers) helper = std::jthread(work);
  work();
  helpers.clear();
  return std::reduce(errors.begin(), errors.end()) /
         static_cast<double>(std::max<size_t>(loops.size(), 1));
}

absl::StatusOr<double> MeanError(std::string_view model_file,
                                 std::span<const TimedLoop> loops,
                                 double most) {
  const absl::StatusOr<LoadedModel> loaded =
      LoadTrustedModel("host.td", model_file, BuiltinModelFiles());
  if (!loaded.ok()) return loaded.status();
  const absl::StatusOr<Cpu> cpu =
      FindCpu({.triple = std::string(loaded->model.triple),
               .name = std::string(loaded->model.name)},
              {&loaded->model, 1});
  if (!cpu.ok()) return cpu.status();
  return MeanError(*cpu, loops, most);
}

absl::Status Tune(Draft& draft, std::span<const TimedLoop> loops,
                  Progress progress) {
  std::set<unsigned> opcodes;
  std::map<std::string, std::vector<TimedLoop>> by_topic;
  for (const TimedLoop& loop : loops) {
    for (const MachineInstruction& instruction : loop.code)
      opcodes.insert(instruction.inst.getOpcode());
    if (!loop.topic.empty()) by_topic[loop.topic].push_back(loop);
  }
  const Draft::Instructions instructions = draft.InstructionsFor(opcodes);
  const size_t count = draft.settings().size();
  size_t unchanged = 0;
  for (size_t turn = 0; turn < kMostPasses * count && unchanged < count;
       ++turn) {
    Draft::Setting& setting = draft.settings()[turn % count];
    const std::span<const TimedLoop> own =
        setting.knob.topic.empty() ? loops : by_topic[setting.knob.topic];
    const absl::StatusOr<bool> has_changed = TuneOne(setting, [&] {
      return MeanError(draft.Write(instructions), own, kMostError);
    });
    if (!has_changed.ok()) return has_changed.status();
    unchanged = *has_changed ? 0 : unchanged + 1;
    progress(static_cast<double>(turn + 1) /
             static_cast<double>(kMostPasses * count));
  }
  return absl::OkStatus();
}

}  // namespace mca
