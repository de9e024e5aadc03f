#include "tests/fuzz/invariants.h"

#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/analyzer.h"
#include "mca/model/bits.h"
#include "mca/model/resource_layout.h"
#include "mca/options.h"
#include "mca/report/explanation.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"
#include "mca/sim/event_listener.h"

namespace mca {
namespace {

// The front end's pace is rounded to a fraction of a cycle.
constexpr double kRounding = 0.001;

// Keeps the first.
class Faults {
 public:
  void Expect(bool holds, const char* rule) {
    if (!holds && status_.ok()) status_ = absl::InternalError(rule);
  }
  const absl::Status& status() const { return status_; }

 private:
  absl::Status status_;
};

class CheckingSink : public ReportSink {
 public:
  CheckingSink(Faults& faults, std::vector<std::unique_ptr<ReportSink>> sinks)
      : faults_(faults), sinks_(std::move(sinks)) {}

  void Begin(const RunInfo& run) override {
    if (run.views.verdict) sinks_.push_back(MakeHtmlRenderer(llvm::nulls()));
    for (const auto& sink : sinks_) sink->Begin(run);
  }
  void End() override {
    for (const auto& sink : sinks_) sink->End();
  }
  void Add(const Report& report) override {
    has_failure_ |= !report.status.ok();
    faults_.Expect(report.status.ok() != report.instructions.empty(),
                   "a region has either instructions or a failure");
    if (report.verdict) Check(*report.verdict);
    for (const auto& sink : sinks_) sink->Add(report);
  }

  bool has_failure() const { return has_failure_; }

 private:
  void Check(const Verdict& verdict) {
    const double cycles = verdict.cycles_per_iteration;
    faults_.Expect(std::isfinite(cycles) && cycles >= 0,
                   "a verdict is a number of cycles");
    for (const Bound& bound : verdict.bounds) {
      faults_.Expect(bound.cycles <= cycles + kRounding,
                     "no bound is above the verdict");
    }
  }

  Faults& faults_;
  std::vector<std::unique_ptr<ReportSink>> sinks_;
  bool has_failure_ = false;
};

class PipelineChecker : public EventListener {
 public:
  explicit PipelineChecker(Faults& faults) : faults_(faults) {}

  void OnSimulationBegin(const ResourceLayout& /*layout*/) override {
    in_flight_.clear();
    cycles_ = 0;
  }
  void OnCycleBegin(uint64_t cycle) override {
    faults_.Expect(cycle == cycles_++, "no cycle is left out");
  }
  void OnStage(InstructionRef instruction, Stage stage) override {
    const auto [op, is_new] =
        in_flight_.try_emplace({instruction.iteration, instruction.op}, stage);
    faults_.Expect(is_new == (stage == Stage::kDispatched),
                   "an op is dispatched once, before all else");
    const Stage before = std::exchange(op->second, stage);
    const bool skips_pending =
        before == Stage::kDispatched && stage == Stage::kReady;
    faults_.Expect(is_new || skips_pending ||
                       static_cast<int>(stage) == static_cast<int>(before) + 1,
                   "an op passes through each stage in order");
    is_out_of_order_ |= stage == Stage::kPending;
    if (stage != Stage::kRetired) return;
    faults_.Expect(!is_out_of_order_ || op == in_flight_.begin(),
                   "the oldest op retires first");
    in_flight_.erase(op);
  }

  bool is_drained() const { return in_flight_.empty(); }

 private:
  Faults& faults_;
  std::map<std::pair<uint64_t, uint32_t>, Stage> in_flight_;
  uint64_t cycles_ = 0;
  bool is_out_of_order_ = false;
};

uint64_t BytesPrinted() { return llvm::outs().tell() + llvm::errs().tell(); }

}  // namespace

CheckedRun RunChecked(const Analyzer& analyzer, std::string_view bytes) {
  CheckedRun run;
  std::string json;
  llvm::raw_string_ostream text_out(run.text);
  llvm::raw_string_ostream json_out(json);
  std::vector<std::unique_ptr<ReportSink>> renderers;
  renderers.push_back(MakeTextRenderer(text_out));
  renderers.push_back(MakeJsonRenderer(json_out));
  renderers.push_back(MakeCsvRenderer(llvm::nulls()));
  Faults faults;
  CheckingSink sink(faults, std::move(renderers));

  const uint64_t printed = BytesPrinted();
  run.result = analyzer.Analyze({.bytes = bytes}, sink);
  faults.Expect(BytesPrinted() == printed, "the library prints nothing");
  faults.Expect(
      run.result.ok() ? !sink.has_failure() : !run.result.message().empty(),
      "a failure is returned, with its cause");
  faults.Expect(
      json.empty() || llvm::expectedToOptional(llvm::json::parse(json)),
      "the JSON parses");
  run.fault = faults.status();
  return run;
}

CheckedRun RunWithAndWithoutSkipping(Options options, std::string_view bytes) {
  const auto run = [&]() -> CheckedRun {
    const absl::StatusOr<Analyzer> analyzer = Analyzer::Create(options);
    if (!analyzer.ok()) return {.result = analyzer.status()};
    return RunChecked(*analyzer, bytes);
  };
  CheckedRun skipped = run();
  if (!skipped.result.ok() || !skipped.fault.ok()) return skipped;

  Faults faults;
  PipelineChecker checker(faults);
  options.run.listener = &checker;
  const CheckedRun plain = run();
  faults.Expect(
      checker.is_drained() || options.cpu.rules.carry_over_hides_retirement,
      "every op retires");
  faults.Expect(plain.text == skipped.text, "skipping changes nothing");
  skipped.fault = faults.status();
  return skipped;
}

}  // namespace mca
