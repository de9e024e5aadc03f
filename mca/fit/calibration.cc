#include "mca/fit/calibration.h"

#include <cmath>
#include <cstddef>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/MC/MCInst.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_chooser.h"
#include "mca/cpu/decoder.h"
#include "mca/fit/draft.h"
#include "mca/fit/lab.h"
#include "mca/fit/sweep.h"
#include "mca/fit/tuner.h"
#include "mca/fit/units.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/input_reader.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/x86/timing/experiments.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/isa/x86/timing/probes.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/builtin_models.h"
#include "mca/region_timer.h"

namespace mca {
namespace {

constexpr char kHeading[] =
    R"(// A model of one machine, from `mca-host calibrate`. Use it with -model-file.
// Its mean error on %d mixed loops that were not fitted is %.1f%%.
//
// Each number is marked with its source:
//   [timed]      From experiments on that one thing.
//   [fitted]     The choice that best explains mixed loops.
//   [inherited]  No experiment could tell. It is from %s, or the usual value.

)";

// Those that cannot be timed are left out.
absl::StatusOr<std::vector<TimedLoop>> TimeProbes(std::span<const Probe> probes,
                                                  CpuChooser& cpus, Lab& lab,
                                                  Progress progress) {
  const InputOptions options = {.format = InputFormat::kAssembly,
                                .regions = RegionKind::kWhole};
  const FunctionFilter filter;
  std::vector<TimedLoop> loops;
  for (const Probe& probe : probes) {
    const absl::StatusOr<OpenedInput> opened = OpenInput(
        {.name = probe.topic, .bytes = probe.text}, options, filter, cpus);
    if (!opened.ok()) return opened.status();
    Decoder decoder(*opened->cpu);
    Code code;
    for (const Region& region : opened->program->Read(0, decoder)) {
      for (const MachineInstruction& instruction : region.instructions) {
        // A branch goes to the next instruction, and its label dies with the
        // text.
        for (llvm::MCOperand& operand : code.emplace_back(instruction.inst)) {
          if (operand.isExpr()) operand = llvm::MCOperand::createImm(0);
        }
      }
    }
    Lab::Loop loop = lab.experiments().Loop(code, 1, /*padded_size=*/0);
    if (const absl::StatusOr<double> cycles =
            lab.TimeLoop(loop, /*is_careful=*/true);
        cycles.ok())
      loops.push_back({probe.topic, std::move(loop), *cycles});
    progress(static_cast<double>(&probe - probes.data() + 1) /
             static_cast<double>(probes.size()));
  }
  return loops;
}

}  // namespace

absl::StatusOr<Calibration> Calibrate(
    const CalibrationOptions& options, RegionTimer& quick, RegionTimer& careful,
    absl::FunctionRef<void(std::string_view, double)> progress) {
  CpuChooser cpus(options.start, BuiltinModels());
  const absl::StatusOr<const Cpu*> found = cpus.For({});
  if (!found.ok()) return found.status();
  const Cpu& start = **found;
  if (!X86Toolkit::Suits(*start.target))
    return absl::InvalidArgumentError(
        "the model to start from must be for x86-64");
  const auto stage = [&](std::string_view name) {
    return [&, name](double done) { progress(name, done); };
  };

  Lab lab(start, quick, careful);
  const std::vector<Form> forms = ListForms(lab.toolkit());
  const absl::StatusOr<SweptForms> swept =
      SweepForms(forms, lab, stage("1/4, timing instructions"));
  if (!swept.ok()) return swept.status();
  const Units units = FindUnits(*swept, lab, stage("2/4, finding units"));

  std::vector<Probe> probes = X86Probes();
  std::mt19937 random(probes.size());
  for (size_t i = 0; i < options.fitted_loops + options.checked_loops; ++i)
    probes.push_back({"", RandomX86Body(random)});
  const absl::StatusOr<std::vector<TimedLoop>> loops =
      TimeProbes(probes, cpus, lab, stage("3/4, timing loops"));
  if (!loops.ok()) return loops.status();
  if (units.groups.empty() ||
      loops->size() < probes.size() / 2 + options.checked_loops / 2)
    return absl::AbortedError(
        "too few experiments could be timed; is the machine busy?");
  const std::span<const TimedLoop> checked =
      std::span(*loops).last(options.checked_loops);

  Draft draft(*swept, units, start, lab.toolkit());
  absl::Status tuned =
      Tune(draft, std::span(*loops).first(loops->size() - checked.size()),
           stage("4/4, fitting"));
  if (!tuned.ok()) return tuned;
  const std::string text = draft.Write();
  const absl::StatusOr<double> error = MeanError(text, checked, HUGE_VAL);
  if (!error.ok()) return error.status();
  return Calibration{
      .model_file = absl::StrFormat(kHeading, checked.size(), 100 * *error,
                                    start.model.name) +
                    text,
      .timed_forms = swept->timed.size(),
      .timed_loops = lab.timed_loops(),
      .checked_loops = checked.size(),
      .error = *error,
      .start_error = MeanError(start, checked, HUGE_VAL)};
}

}  // namespace mca
