#include "mca/analyzer.h"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/Support/Threading.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_chooser.h"
#include "mca/cpu/decoder.h"
#include "mca/cpu/printer.h"
#include "mca/cpu_catalog.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/input_reader.h"
#include "mca/input/program.h"
#include "mca/model/builtin_models.h"
#include "mca/model/processor_model.h"
#include "mca/options.h"
#include "mca/ordered_jobs.h"
#include "mca/region_analyzer.h"
#include "mca/report/report.h"
#include "mca/report/views.h"
#include "mca/target/fatal_errors.h"
#include "mca/worker_pool.h"
#include "tablegen/model_loader.h"
#include "tablegen/user_model.h"

namespace mca {
namespace {

unsigned CountThreads(const Options& options, size_t parts) {
  if (parts == 1 || options.run.listener != nullptr || options.timer != nullptr)
    return 1;
  // More would only cost memory, and may fail to start.
  static const unsigned cores =
      llvm::hardware_concurrency().compute_thread_count();
  return options.jobs != 0 ? std::min(options.jobs, 4 * cores) : cores;
}

// Also makes the model's CPU the one that `options` name.
absl::StatusOr<LoadedModel> LoadOwnModel(
    const Input& file, Options& options,
    std::span<const ProcessorModel> known) {
  absl::StatusOr<LoadedModel> loaded =
      LoadUserModel(file.name, file.bytes, options.input.include_folders,
                    BuiltinModelFiles(), known);
  if (!loaded.ok()) return loaded;
  ProcessorModel& model = loaded->model;
  const std::string name(model.name);
  if (!options.cpu.name.empty() && options.cpu.name != name) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.name, " describes '", name, "', not '",
                     options.cpu.name, "': leave -mcpu out"));
  }
  options.cpu.name = name;
  if (!options.cpu.uses_builtin_models) model.rules = options.cpu.rules;
  return loaded;
}

std::vector<RegionResult> AnalyzePart(const Program& program, size_t part,
                                      WorkerPool::Worker& worker) {
  std::vector<RegionResult> results;
  const absl::Status fatal = CatchFatalErrors([&] {
    for (const Region& region : program.Read(part, worker.decoder)) {
      results.push_back(worker.analyzer.Analyze(region));
    }
  });
  if (!fatal.ok()) {
    results.push_back(
        {.report = {.model = &worker.kind.cpu->model, .status = fatal}});
  }
  return results;
}

// Takes opened inputs to the sink, and words what went wrong.
class Run {
 public:
  Run(WorkerPool& workers, bool is_overview, bool has_several_files,
      ReportSink& sink)
      : workers_(workers),
        options_(workers.options(is_overview)),
        info_{.overrides = options_.cpu.overrides,
              .views = options_.views,
              .is_overview = is_overview,
              .has_several_files = has_several_files,
              .has_measurements = options_.timer != nullptr},
        sink_(sink) {}

  void Analyze(const Input& input, const OpenedInput& opened) {
    const Program& program = *opened.program;
    const Cpu& cpu = *opened.cpu;
    const unsigned dialect =
        options_.output_dialect.value_or(program.dialect());
    const size_t reports_before = reports_;
    size_t done = 0;
    RunInOrder<std::vector<RegionResult>>(
        program.parts(), CountThreads(options_, program.parts()),
        [&] {
          return
              [&, worker = workers_.Borrow({&cpu, dialect, info_.is_overview})](
                  size_t part) { return AnalyzePart(program, part, *worker); };
        },
        [&](std::vector<RegionResult>& results) {
          for (RegionResult& result : results) Add(input, opened, result);
          sink_.Progress(input.name, static_cast<double>(++done) /
                                         static_cast<double>(program.parts()));
        });
    for (const std::string& warning : program.warnings()) {
      sink_.Warn(warning.starts_with(input.name)
                     ? warning
                     : absl::StrCat(input.name, ": ", warning));
    }
    if (reports_ == reports_before) {
      Fail(input, cpu,
           InFile(input.name, options_.input.at
                                  ? NothingAt()
                                  : NoRegions(RegionKind::kWhole)));
    }
  }

  // The failure of a run's only input is the run's, and makes no report.
  void Fail(const Input& input, const Cpu& cpu, const absl::Status& status) {
    // It is enough that one of several has what the options choose.
    if (absl::IsNotFound(status)) return not_found_.Update(status);
    status_.Update(status);
    if (!info_.has_several_files) return;
    Deliver({.file = input.name, .model = &cpu.model, .status = status}, cpu);
  }

  absl::Status Finish() {
    if (reports_ != 0) sink_.End();
    if (reports_ == 0) status_.Update(not_found_);
    return status_;
  }

 private:
  void Add(const Input& input, const OpenedInput& opened,
           RegionResult& result) {
    Report& report = result.report;
    // So far it has the name of the archive's member, if any.
    report.file = report.file.empty()
                      ? input.name
                      : absl::StrCat(input.name, "(", report.file, ")");
    if (!report.status.ok())
      report.status = InFile(PlaceOf(report), report.status);
    for (const RegionResult::Untimed& untimed : result.untimed) {
      const std::string place = opened.program->PlaceOf(untimed.instruction);
      const std::string message =
          absl::StrCat(place.empty() ? PlaceOf(report) : place, ": ",
                       std::string(report.model->name), " has no timing for '",
                       untimed.text, "'");
      if (options_.input.skips_untimed_instructions) {
        sink_.Warn(message + "; it is left out");
      } else {
        report.status = absl::InvalidArgumentError(
            message +
            "; -skip-unsupported-instructions=lack-sched leaves it out");
      }
    }
    if (report.instructions.empty() && report.status.ok()) return;
    Deliver(report, *opened.cpu);
    status_.Update(report.status);
  }

  void Deliver(const Report& report, const Cpu& cpu) {
    if (reports_++ == 0) {
      info_.triple = cpu.target->triple().str();
      info_.arch = cpu.target->triple().getArchName().str();
      info_.models = {&cpu.model};
      sink_.Begin(info_);
    }
    sink_.Add(report);
  }

  WorkerPool& workers_;
  const Options& options_;
  RunInfo info_;
  ReportSink& sink_;
  size_t reports_ = 0;
  absl::Status status_;
  absl::Status not_found_;
};

}  // namespace

absl::StatusOr<Analyzer> Analyzer::Create(Options options) {
  if (options.run.iterations == 0 ||
      options.views.timeline_max_iterations == 0) {
    return absl::InvalidArgumentError("the number of iterations must not be 0");
  }
  auto filter = FunctionFilter::Create(options.input.function);
  if (!filter.ok()) return filter.status();
  std::span<const ProcessorModel> models = ModelsFor(options.cpu);
  std::shared_ptr<LoadedModel> own_model;
  if (options.model_file) {
    absl::StatusOr<LoadedModel> loaded =
        LoadOwnModel(*options.model_file, options, models);
    if (!loaded.ok()) return loaded.status();
    own_model = std::make_shared<LoadedModel>(*std::move(loaded));
    models = {&own_model->model, 1};
  }
  auto cpus = std::make_shared<CpuChooser>(options.cpu, models);
  const absl::StatusOr<const Cpu*> cpu = cpus->For({});
  if (!cpu.ok()) return cpu.status();
  if (options.output_dialect &&
      Printer::Create(**cpu, *options.output_dialect, false) == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the target has no assembly variant ", *options.output_dialect));
  }
  return Analyzer(std::move(options), std::move(own_model), std::move(cpus),
                  std::make_shared<const FunctionFilter>(*std::move(filter)));
}

Analyzer::Analyzer(Options options,
                   std::shared_ptr<const LoadedModel> own_model,
                   std::shared_ptr<CpuChooser> cpus,
                   std::shared_ptr<const FunctionFilter> filter)
    : own_model_(std::move(own_model)),
      cpus_(std::move(cpus)),
      filter_(std::move(filter)),
      workers_(std::make_shared<WorkerPool>(std::move(options))) {}

absl::Status Analyzer::Analyze(const Input& input, ReportSink& sink) const {
  return AnalyzeAll({&input, 1}, sink);
}

absl::Status Analyzer::AnalyzeAll(std::span<const Input> inputs,
                                  ReportSink& sink) const {
  const Options& options = workers_->options();
  std::deque<absl::StatusOr<OpenedInput>> opened;
  const auto open = [&](const Input& input) -> auto& {
    return opened.emplace_back(
        OpenInput(input, options.input, *filter_, *cpus_));
  };
  // Only as much is read ahead as it takes to tell many regions from few.
  const size_t most = options.views.most_full_reports;
  size_t regions = 0;
  while (most != 0 && regions <= most && opened.size() < inputs.size()) {
    const auto& next = open(inputs[opened.size()]);
    if (next.ok()) regions += next->program->CountRegions(most + 1);
  }

  const Cpu& usual_cpu = **cpus_->For({});
  if (!usual_cpu.warning.empty()) sink.Warn(usual_cpu.warning);
  Run run(*workers_, options.views.is_overview || regions > most,
          inputs.size() > 1, sink);
  for (const Input& input : inputs) {
    const auto& next = opened.empty() ? open(input) : opened.front();
    if (next.ok()) {
      run.Analyze(input, *next);
    } else {
      run.Fail(input, usual_cpu, next.status());
    }
    opened.pop_front();
  }
  return run.Finish();
}

}  // namespace mca
