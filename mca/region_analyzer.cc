#include "mca/region_analyzer.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInst.h"
#include "mca/analysis/block_analysis.h"
#include "mca/analysis/static_views.h"
#include "mca/analysis/what_if.h"
#include "mca/builder/block.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/encoder.h"
#include "mca/cpu/printer.h"
#include "mca/input/assembly/assembly_reader.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/spelling.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/timing.h"
#include "mca/options.h"
#include "mca/region_timer.h"
#include "mca/report/report.h"
#include "mca/report/views.h"

namespace mca {
namespace {

std::string OnOneLine(std::string text) {
  std::ranges::replace_if(text, llvm::isSpace, ' ');
  return text;
}

// One note for each kind, which names the first instruction that it holds for.
void AddCaveats(std::span<const Instruction> instructions, Report& report) {
  struct Wording {
    Caveat caveat;
    const char* subject;
    const char* reason;
  };
  static constexpr Wording kWordings[] = {
      {Caveat::kEstimated, "estimated", "the CPU's table has no timing for"},
      {Caveat::kCall, "call", "-call-latency stands for the callee of"},
      {Caveat::kPlaceholderLatency, "placeholder latency",
       "the CPU's table gives no real figure for"},
      {Caveat::kUnknownVectorType, "unknown vector type",
       "the worst is assumed for"}};
  const auto add = [&](auto value, auto field, const char* subject,
                       const char* reason) {
    const auto first = std::ranges::find(instructions, value, field);
    if (first == instructions.end()) return;
    std::string& note = report.notes.emplace_back(absl::StrCat(
        subject, ": ", reason, " '",
        OnOneLine(report.instructions[first - instructions.begin()]), "'"));
    const auto count = std::ranges::count(instructions, value, field);
    if (count > 1) absl::StrAppend(&note, " and ", count - 1, " more");
  };
  add(true, &Instruction::is_unsupported, "cannot run",
      "the CPU lacks the extension for");
  add(true, &Instruction::has_unknown_address, "unknown address",
      "no dependency through memory is followed for");
  for (const auto& [caveat, subject, reason] : kWordings) {
    add(caveat, &Instruction::caveat, subject, reason);
  }
}

void AddMeasurement(const absl::StatusOr<Measurement>& measurement,
                    Report& report) {
  constexpr double kMostUnremarked = 0.1;
  if (!measurement.ok()) {
    report.notes.push_back(
        absl::StrCat("not measured: ", measurement.status().message()));
    return;
  }
  report.measurement = *measurement;
  const double excess =
      measurement->cycles / report.verdict->cycles_per_iteration - 1;
  if (std::abs(excess) > kMostUnremarked) {
    report.notes.push_back(absl::StrFormat(
        "differs: this machine takes %.0f%% %s cycles than predicted",
        100 * std::abs(excess), excess > 0 ? "more" : "fewer"));
  }
  if (measurement->has_added_counter) {
    report.notes.emplace_back(
        "counter added: it was measured with one more instruction, which ends "
        "it");
  }
  if (measurement->has_split_accesses)
    report.notes.emplace_back(
        "split accesses: some crossed a cache line when it was measured");
}

std::string NoteOnUntimed(std::span<const RegionResult::Untimed> untimed) {
  return absl::StrCat(
      "skipped: the CPU has no timing for '", untimed.front().text, "'",
      untimed.size() > 1 ? absl::StrCat(" and ", untimed.size() - 1, " more")
                         : "");
}

}  // namespace

RegionAnalyzer::RegionAnalyzer(const Cpu& cpu, const Options& options,
                               unsigned dialect)
    : cpu_(cpu),
      options_(options),
      describer_(cpu),
      builder_(cpu.model, *cpu.target),
      printer_(Printer::Create(cpu, dialect, options.prints_hex_immediates)) {
  if (options.views.encodings) encoder_ = std::make_unique<Encoder>(cpu);
}

RegionResult RegionAnalyzer::Analyze(const Region& region) {
  const auto blank_report = [&] {
    return Report{.file = region.member,
                  .function = region.function,
                  .region = region.name,
                  .source = region.source,
                  .is_marked = region.is_marked,
                  .model = &cpu_.model};
  };
  RegionResult result = {.report = blank_report()};
  Report& report = result.report;
  report.status = region.status;
  report.instructions.reserve(region.instructions.size());
  if (options_.views.instruction_info) {
    report.instruction_info.reserve(region.instructions.size());
  }
  describer_.BeginRegion();
  instructions_.clear();
  instructions_.reserve(region.instructions.size());
  for (const MachineInstruction& source : region.instructions) {
    if (describer_.Describe(source, instructions_.emplace_back())) {
      AddRow(source, instructions_.back(), report);
      if (!region.source_lines.empty()) {
        report.source_lines.push_back(
            region.source_lines[&source - region.instructions.data()]);
      }
      continue;
    }
    instructions_.pop_back();
    result.untimed.push_back({source, OnOneLine(printer_->Print(source))});
    if (!options_.input.skips_untimed_instructions) {
      report = blank_report();
      return result;
    }
  }
  if (instructions_.empty()) return result;

  Block block = builder_.Build(instructions_);
  const int width = static_cast<int>(options_.cpu.overrides.dispatch_width);
  const auto name_of = [this](RegisterId reg) {
    return printer_->RegisterName(reg);
  };
  const absl::Status status = AnalyzeBlock(
      block, options_.views, options_.run,
      width != 0 ? width : cpu_.model.dispatch_width, name_of, report);
  if (!status.ok()) {
    report = blank_report();
    report.status = status;
  } else if (report.verdict) {
    report.notes = region.notes;
    if (!result.untimed.empty())
      report.notes.push_back(NoteOnUntimed(result.untimed));
    AddCaveats(instructions_, report);
    if (options_.timer != nullptr)
      AddMeasurement(options_.timer->Time(region.instructions, *cpu_.target),
                     report);
    if (options_.views.what_if) {
      std::vector<std::string_view> operations;
      operations.reserve(report.instructions.size());
      for (const std::string& text : report.instructions)
        operations.push_back(OperationOf(text));
      report.what_if = ExploreWhatIf({instructions_,
                                      operations,
                                      *cpu_.target,
                                      block,
                                      *report.verdict,
                                      {report.instructions, name_of}});
    }
  }
  return result;
}

void RegionAnalyzer::AddRow(const MachineInstruction& source,
                            const Instruction& instruction, Report& report) {
  const llvm::MCInst& inst = source.inst;
  report.instructions.push_back(printer_->Print(source));
  if (!options_.views.instruction_info) return;
  const InstructionInfo& info =
      report.instruction_info.emplace_back(InfoOf(instruction, cpu_.model));
  if (encoder_ != nullptr) report.encodings.push_back(encoder_->Encode(source));
  if (options_.views.instruction_tables != InstructionTables::kFull) return;
  const Timing& timing = *instruction.timing;
  report.instruction_details.push_back(
      {.bypass_latency =
           std::max(static_cast<int>(info.latency) - BypassCycles(timing), 0),
       .uses = {timing.uses.begin(), timing.uses.end()},
       .opcode = cpu_.target->opcodes().getName(inst.getOpcode()),
       .comment = std::string(CommentOf(inst)),
       .table_latency = timing.AssumedLatency(),
       .demands = builder_.DemandsOf(timing),
       .splits_memory = cpu_.model.splitting.is_enabled() &&
                        (instruction.may_load || instruction.may_store),
       .excludes_memory = timing.excludes_memory});
}

}  // namespace mca
