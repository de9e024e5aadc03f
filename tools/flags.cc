#include "tools/flags.h"

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Host.h"
#include "mca/cpu/cpu_options.h"
#include "mca/input/input_options.h"
#include "mca/model/timing.h"
#include "mca/options.h"
#include "mca/report/views.h"

namespace mca {
namespace {

namespace cl = llvm::cl;

// A function often has a vector loop, and one or two for the remainder.
constexpr uint32_t kMostFullReports = 4;
// More diagrams than for these make a page slow to open.
constexpr uint32_t kMostPageSections = 200;
constexpr uint32_t kPageIterations = 4;

enum class Skip : uint8_t { kNone, kUntimed, kParseFailures, kAny };

// A flag in one of the groups of --help.
template <typename T>
struct Flag : cl::opt<T> {
  template <typename... Modifiers>
  Flag(cl::OptionCategory& group, const char* name, const char* help,
       const Modifiers&... modifiers)
      : cl::opt<T>(llvm::StringRef(name), cl::desc(help), cl::cat(group),
                   modifiers...) {}

  bool is_given() const { return this->getNumOccurrences() != 0; }
};

struct CpuFlags {
  void ApplyTo(CpuOptions& cpu) const {
    cpu.triple = triple;
    cpu.arch = arch;
    cpu.name = name;
    cpu.features = absl::StrJoin(
        features, ",", [](std::string* out, const std::string& feature) {
          if (!feature.starts_with('+') && !feature.starts_with('-'))
            *out += '+';
          *out += llvm::StringRef(feature).lower();
        });
    cpu.overrides = {.dispatch_width = dispatch,
                     .physical_registers = register_file_size,
                     .load_queue_size = load_queue,
                     .store_queue_size = store_queue,
                     .micro_op_queue_size = micro_op_queue_size,
                     .decoder_throughput = decoder_throughput,
                     .call_latency = call_latency,
                     .assumes_no_alias = no_alias};
    cpu.has_special_behaviour = !disable_behaviour;
  }

  cl::OptionCategory group{"CPU options"};
  Flag<std::string> name{
      group, "mcpu",
      "The CPU, or A,B,C to compare (default: the host's; 'help' lists them)",
      cl::value_desc("name")};
  Flag<std::string> triple{group, "mtriple", "The target triple",
                           cl::value_desc("triple")};
  Flag<std::string> arch{group, "march", "The target's architecture",
                         cl::value_desc("name")};
  cl::list<std::string> features{
      "mattr", cl::CommaSeparated, cl::cat(group), cl::value_desc("+a,-b"),
      cl::desc("Instruction set extensions to add or remove")};
  Flag<bool> list{group, "list-cpus",
                  "List the CPUs, and where each one's timings come from"};
  Flag<std::string> model_file{group, "model-file",
                               "Use the model in this .td file",
                               cl::value_desc("file")};
  Flag<bool> dump_model{group, "dump-model",
                        "Print the input's timings as a file for -model-file"};
  Flag<unsigned> dispatch{group, "dispatch", "Micro-ops dispatched in a cycle"};
  Flag<unsigned> register_file_size{group, "register-file-size",
                                    "Physical registers, over all files"};
  Flag<unsigned> load_queue{group, "lqueue", "Entries in the load queue"};
  Flag<unsigned> store_queue{group, "squeue", "Entries in the store queue"};
  Flag<unsigned> micro_op_queue_size{group, "micro-op-queue-size",
                                     "Entries in a queue before dispatch"};
  Flag<unsigned> decoder_throughput{
      group, "decoder-throughput",
      "Instructions that enter that queue in a cycle"};
  Flag<unsigned> call_latency{group, "call-latency",
                              "Cycles that a call takes (default: 100)",
                              cl::init(kUnknownLatency)};
  Flag<bool> no_alias{
      group, "noalias",
      "Assume that loads and stores do not overlap (default: true)",
      cl::init(true)};
  Flag<bool> disable_behaviour{
      group, "disable-cb", "Ignore fences, the stack engine and wait counters"};
};

struct ViewFlags {
  void ApplyTo(Views& views) const {
    // Of a view's flag and one for many views, the later holds.
    const auto resolve = [](const Flag<bool>& own, const Flag<bool>& many,
                            bool& view) {
      if (own.is_given()) view = own;
      if (many.is_given() &&
          (!own.is_given() || own.getPosition() < many.getPosition())) {
        view = many;
      }
    };
    const auto resolve_by_core = [&](const Flag<bool>& own,
                                     const Flag<bool>& many) {
      bool is_shown = false;
      resolve(own, many, is_shown);
      if (!is_shown) return Shown::kNo;
      return own ? Shown::kYes : Shown::kIfOutOfOrder;
    };
    resolve(summary, all_views, views.summary);
    resolve(instruction_info, all_views, views.instruction_info);
    resolve(resource_pressure, all_views, views.resource_pressure);
    views.bottleneck_analysis = resolve_by_core(bottleneck_analysis, all_views);
    // The verdict's analysis explains an in-order core too.
    if (views.verdict && views.bottleneck_analysis != Shown::kNo) {
      views.bottleneck_analysis = Shown::kYes;
    }
    resolve(timeline, all_views, views.timeline);
    if (what_if.is_given()) views.what_if = what_if;
    const Flag<bool>& all =
        all_views.getPosition() < all_statistics.getPosition() ? all_statistics
                                                               : all_views;
    resolve(dispatch_statistics, all, views.dispatch_statistics);
    resolve(scheduler_statistics, all, views.scheduler_statistics);
    resolve(register_file_statistics, all, views.register_file_statistics);
    views.retire_statistics = resolve_by_core(retire_statistics, all);

    views.instruction_tables = instruction_tables;
    views.encodings = encodings;
    views.barriers = barriers;
    views.timeline_max_cycles = timeline_max_cycles;
    if (timeline_max_iterations != 0)
      views.timeline_max_iterations = timeline_max_iterations;
  }

  bool IsAnyGiven() const {
    return llvm::any_of(cl::getRegisteredOptions(), [&](const auto& entry) {
      const cl::Option& flag = *entry.second;
      return flag.getNumOccurrences() != 0 &&
             llvm::is_contained(flag.Categories, &group);
    });
  }

  cl::OptionCategory group{"View options"};
  Flag<bool> all_views{group, "all-views",
                       "Show every view, and all statistics"};
  Flag<bool> all_statistics{group, "all-stats", "Show all statistics"};
  Flag<bool> summary{group, "summary-view", "Show the totals (default: true)"};
  Flag<bool> instruction_info{group, "instruction-info",
                              "Show each instruction's timing (default: true)"};
  Flag<bool> resource_pressure{group, "resource-pressure",
                               "Show the use of each unit (default: true)"};
  Flag<bool> bottleneck_analysis{
      group, "bottleneck-analysis",
      "Show the causes of pressure, and the critical sequence"};
  Flag<bool> what_if{group, "what-if",
                     "Simulate with each limit lifted, and give advice"};
  Flag<bool> timeline{group, "timeline",
                      "Show each instruction's way through the pipeline"};
  Flag<unsigned> timeline_max_iterations{
      group, "timeline-max-iterations",
      "Iterations in the timeline (default: 10)"};
  Flag<unsigned> timeline_max_cycles{
      group, "timeline-max-cycles",
      "Cycles in the timeline (default: 80; 0: all)", cl::init(80)};
  Flag<bool> dispatch_statistics{group, "dispatch-stats",
                                 "Show dispatch statistics"};
  Flag<bool> scheduler_statistics{group, "scheduler-stats",
                                  "Show scheduler statistics"};
  Flag<bool> retire_statistics{group, "retire-stats",
                               "Show retirement statistics"};
  Flag<bool> register_file_statistics{group, "register-file-stats",
                                      "Show register file statistics"};
  Flag<bool> encodings{group, "show-encoding", "Show each instruction's bytes"};
  Flag<bool> barriers{group, "show-barriers",
                      "Show which instructions are memory barriers"};
  Flag<InstructionTables> instruction_tables{
      group, "instruction-tables",
      "Show the model's tables, without simulating", cl::ValueOptional,
      cl::values(
          clEnumValN(InstructionTables::kNone, "none", "Simulate"),
          clEnumValN(InstructionTables::kNormal, "normal", "Timings and units"),
          clEnumValN(InstructionTables::kNormal, "", ""),
          clEnumValN(InstructionTables::kFull, "full",
                     "Also bypasses, resources and opcodes"))};
};

struct RunFlags {
  void ApplyTo(Command& command) const {
    Options& options = command.options;
    command.inputs.assign(inputs.begin(), inputs.end());
    if (inputs.empty()) command.inputs = {"-"};
    command.output = output.empty() ? "-" : output.getValue();
    command.format = json && json.getPosition() > format.getPosition()
                         ? Format::kJson
                         : format;
    if (baseline.is_given()) command.baseline = baseline;
    if (max_cycles.is_given()) command.max_cycles = max_cycles;
    if (max_slowdown.is_given()) command.max_slowdown = max_slowdown;
    options.input.finds_source_lines =
        source_lines.is_given()
            ? source_lines
            : options.views.verdict &&
                  (command.format == Format::kHtml ||
                   (command.format == Format::kText && command.output == "-" &&
                    llvm::outs().is_displayed()));
    if (iterations != 0) options.run.iterations = iterations;
    options.run.skips_periods = steady_state;
    options.jobs = jobs;
    if (regions.is_given()) options.input.regions = regions;
    options.input.function = llvm::join(functions, "|");
    if (at.is_given()) options.input.at = at;
    options.input.include_folders.assign(include_folders.begin(),
                                         include_folders.end());
    if (input_format.is_given()) options.input.format = input_format;
    options.input.skips_parse_failures =
        skip == Skip::kParseFailures || skip == Skip::kAny;
    options.input.skips_untimed_instructions =
        skip == Skip::kUntimed || skip == Skip::kAny;
    options.input.reads_annotations = !disable_annotations;
    if (dialect >= 0) options.output_dialect = dialect;
    options.prints_hex_immediates = hex_immediates;
  }

  cl::OptionCategory group{"Input and output options"};
  cl::list<std::string> inputs{cl::Positional, cl::desc("[input files]"),
                               cl::cat(group)};
  Flag<std::string> output{group, "o", "Write the report to this file",
                           cl::value_desc("file")};
  Flag<Format> format{
      group, "format", "The report's format",
      cl::values(
          clEnumValN(Format::kText, "text", "For people (default)"),
          clEnumValN(Format::kJson, "json", "llvm-mca's keys, and ours"),
          clEnumValN(Format::kCsv, "csv", "A row for each region's verdict"),
          clEnumValN(Format::kHtml, "html", "One page with diagrams"))};
  Flag<std::string> baseline{group, "baseline",
                             "Show what changed since this earlier build",
                             cl::value_desc("file")};
  Flag<double> max_cycles{group, "max-cycles",
                          "Exit with status 2 if an iteration takes longer",
                          cl::value_desc("cycles")};
  Flag<double> max_slowdown{
      group, "max-slowdown",
      "Exit with status 2 if a region is slower than in the baseline by more",
      cl::value_desc("percent")};
  Flag<bool> source_lines{group, "source-lines",
                          "Show where each instruction was compiled from "
                          "(default: on a terminal and in HTML)"};
  Flag<InputFormat> input_format{
      group, "input-format", "What the input is",
      cl::values(clEnumValN(InputFormat::kAuto, "auto",
                            "Tell from its contents (default)"),
                 clEnumValN(InputFormat::kAssembly, "asm", "Assembly"),
                 clEnumValN(InputFormat::kObject, "object",
                            "An object file, executable, library or archive"),
                 clEnumValN(InputFormat::kListing, "listing",
                            "The output of objdump, gdb or perf annotate"),
                 clEnumValN(InputFormat::kHex, "hex",
                            "A block in hexadecimal on each line"),
                 clEnumValN(InputFormat::kRaw, "raw", "Plain machine code"))};
  Flag<RegionKind> regions{
      group, "regions", "What to analyse",
      cl::values(clEnumValN(RegionKind::kAuto, "auto",
                            "Markers, else loops, else everything (default)"),
                 clEnumValN(RegionKind::kMarkers, "markers",
                            "The code between markers"),
                 clEnumValN(RegionKind::kLoops, "loops", "Each innermost loop"),
                 clEnumValN(RegionKind::kAllLoops, "all-loops",
                            "The loops around those too"),
                 clEnumValN(RegionKind::kBlocks, "blocks", "Each basic block"),
                 clEnumValN(RegionKind::kWhole, "whole",
                            "All of a text, or each function of a binary"))};
  cl::list<std::string> functions{
      "function", cl::cat(group), cl::value_desc("regex"),
      cl::desc("Only functions whose name contains a match")};
  Flag<uint64_t> at{
      group, "at",
      "Only regions with this address (0x...), or line of assembly",
      cl::value_desc("place")};
  cl::list<std::string> include_folders{
      "I", cl::Prefix, cl::cat(group), cl::value_desc("folder"),
      cl::desc("Let .include and .incbin read below this folder")};
  Flag<bool> json{group, "json", "The same as -format=json"};
  Flag<bool> llvm_compat{group, "llvm-compat",
                         "Give the same report as llvm-mca 22"};
  Flag<unsigned> iterations{
      group, "iterations",
      "Iterations to simulate for the views (default: 100)"};
  Flag<bool> steady_state{group, "steady-state",
                          "Skip ahead once the state repeats (default: true)",
                          cl::init(true)};
  Flag<unsigned> jobs{group, "jobs", "Threads (default: one for each core)"};
  Flag<Skip> skip{
      group, "skip-unsupported-instructions",
      "What to leave out in place of failing",
      cl::values(clEnumValN(Skip::kNone, "none", "Nothing (default)"),
                 clEnumValN(Skip::kUntimed, "lack-sched",
                            "Instructions that the CPU has no timing for"),
                 clEnumValN(Skip::kParseFailures, "parse-failure",
                            "Lines that do not parse"),
                 clEnumValN(Skip::kAny, "any", "Both"))};
  Flag<bool> disable_annotations{
      group, "disable-im",
      "Ignore latency annotations and RISC-V vector types"};
  Flag<int> dialect{group, "output-asm-variant",
                    "The syntax to show (x86: 0 AT&T, 1 Intel)", cl::init(-1)};
  Flag<bool> hex_immediates{group, "print-imm-hex",
                            "Show immediates in hexadecimal"};
};

void PrintVersion(llvm::raw_ostream& out) {
  out << "mca 0.1.0, on LLVM version " LLVM_VERSION_STRING
         "\n  Default target: "
      << llvm::sys::getDefaultTargetTriple()
      << "\n  Host CPU: " << llvm::sys::getHostCPUName() << '\n';
}

// LLVM owns -color, which also holds for errors.
std::optional<bool> ColourFlag() {
  const cl::boolOrDefault value = *static_cast<cl::opt<cl::boolOrDefault>*>(
      cl::getRegisteredOptions().lookup("color"));
  if (value == cl::BOU_UNSET) return std::nullopt;
  return value == cl::BOU_TRUE;
}

[[noreturn]] void Refuse(const char* reason) {
  llvm::WithColor::error() << reason << '\n';
  std::exit(EXIT_FAILURE);
}

void CheckValues(const Command& command) {
  if (command.cpus.size() > 1 && llvm::is_contained(command.cpus, "")) {
    Refuse("-mcpu has an empty name in its list");
  }
  if (command.max_cycles && !(*command.max_cycles > 0)) {
    Refuse("-max-cycles must be more than 0");
  }
  if (command.max_slowdown &&
      !(command.baseline && *command.max_slowdown >= 0)) {
    Refuse("-max-slowdown needs a -baseline, and must not be negative");
  }
  if (command.baseline && command.options.input.at) {
    Refuse("-at cannot go with -baseline, since code moves between builds");
  }
  if (command.baseline == "-" && llvm::is_contained(command.inputs, "-")) {
    Refuse("-baseline and the input cannot both be standard input");
  }
}

// The format and the other flags set the defaults that the views' flags change.
void ChooseViews(const ViewFlags& flags, Command& command) {
  Views& views = command.options.views;
  const Format format = command.format;
  if (format == Format::kHtml || command.is_comparison() ||
      command.max_cycles || flags.what_if) {
    views.verdict = true;
    if (flags.instruction_tables != InstructionTables::kNone ||
        format == Format::kModel) {
      Refuse(
          "-instruction-tables and -dump-model do not simulate, so they cannot "
          "go with -what-if, -baseline, -max-cycles, several CPUs or HTML");
    }
  }
  if (format == Format::kHtml) {
    views.what_if = views.dependency_graph = views.timeline = true;
    views.timeline_max_iterations = kPageIterations;
  }
  flags.ApplyTo(views);
  if (format == Format::kModel) {
    views = {.resource_pressure = false,
             .instruction_tables = InstructionTables::kFull};
  } else if (format == Format::kCsv) {
    views = kVerdictOnly;
    views.what_if = flags.what_if;
  } else if (format == Format::kJson) {
    views.dependency_graph =
        views.verdict && views.bottleneck_analysis != Shown::kNo;
  } else if (views.verdict && !flags.IsAnyGiven()) {
    views.is_overview = format == Format::kText && command.is_comparison();
    views.most_full_reports =
        format == Format::kText ? kMostFullReports : kMostPageSections;
  }
}

}  // namespace

Command ParseCommandLine(int argc, char** argv) {
  // LLVM's registry keeps pointing to them.
  static RunFlags run;
  static CpuFlags cpu;
  static ViewFlags views;
  cl::HideUnrelatedOptions({&run.group, &cpu.group, &views.group});
  cl::Option& colour = *cl::getRegisteredOptions().lookup("color");
  colour.setHiddenFlag(cl::NotHidden);
  colour.Categories = {&run.group};
  static const cl::extrahelp examples(R"(
EXAMPLES:
  mca libfoo.so                               A line for each loop
  mca libfoo.so -function=dot -what-if        Why one is slow, and what would help
  mca foo.o -mcpu=skylake,znver5              CPUs side by side
  cc -O3 -S -o- foo.c | mca -all-views=false  Only the verdicts
)");
  cl::SetVersionPrinter(PrintVersion);
  cl::ParseCommandLineOptions(
      argc, argv, "how many cycles a loop takes on a CPU, and why\n");

  const bool is_llvm_mca =
      run.llvm_compat.is_given()
          ? run.llvm_compat
          : llvm::sys::path::filename(argv[0]).starts_with("llvm-mca");
  Command command = {.options = is_llvm_mca ? LlvmMcaOptions() : Options()};
  run.ApplyTo(command);
  cpu.ApplyTo(command.options.cpu);
  command.cpus = absl::StrSplit(command.options.cpu.name, ',');
  command.model_file = cpu.model_file;
  command.lists_cpus = cpu.list;
  if (cpu.dump_model) command.format = Format::kModel;
  command.has_colours = ColourFlag();
  CheckValues(command);
  ChooseViews(views, command);
  return command;
}

}  // namespace mca
