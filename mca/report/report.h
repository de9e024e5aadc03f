// The result for one region, ready to be shown. A section is present if its
// view was asked for. Names of resources point into the CPU's model, which
// lives as long as the Analyzer.

#ifndef MCA_REPORT_REPORT_H_
#define MCA_REPORT_REPORT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "mca/model/machine_overrides.h"
#include "mca/model/observations.h"
#include "mca/model/processor_model.h"
#include "mca/model/stall.h"
#include "mca/model/timing.h"
#include "mca/report/explanation.h"
#include "mca/report/views.h"

namespace mca {

struct Summary {
  uint64_t iterations = 0;
  uint64_t instructions = 0;
  uint64_t cycles = 0;
  uint64_t uops = 0;
  int dispatch_width = 0;
  double uops_per_cycle = 0;
  double instructions_per_cycle = 0;
  double block_reciprocal_throughput = 0;
};

struct InstructionInfo {
  int uops = 0;
  uint32_t latency = 0;
  double reciprocal_throughput = 0;
  bool may_load = false;
  bool may_store = false;
  bool has_side_effects = false;
  bool is_load_barrier = false;
  bool is_store_barrier = false;
};

// The further columns of InstructionTables::kFull.
struct InstructionDetails {
  int bypass_latency = 0;
  std::vector<ResourceUse> uses;
  std::string_view opcode;
  std::string comment;
  // The timing as a model would state it.
  int table_latency = 0;
  std::vector<ResourceUse> demands;
  bool splits_memory = false;    // Its load or store is an op of its own,
  bool excludes_memory = false;  // which the timing leaves out.
};

// Cycles an iteration, with a row for each instruction and then one of totals.
struct ResourcePressure {
  double at(size_t row, size_t unit) const {
    return cycles[row * units + unit];
  }

  size_t units = 0;
  std::vector<double> cycles;
};

// An edge of the critical sequence. The ends are positions in three iterations
// in a row: take them modulo the region's size.
struct CriticalEdge {
  uint32_t from = 0;
  uint32_t to = 0;
  DependencyKind kind = DependencyKind::kRegister;
  uint64_t what = 0;  // As in ObservedDependency.
  std::string name;   // Of the register or the resource.
  uint64_t percent_of_iterations = 0;
};

struct BottleneckAnalysis {
  struct BusyResource {
    std::string_view name;
    uint64_t cycles = 0;
  };

  // Whether dispatch ever stalled, and the pressure ever grew.
  bool has_bottlenecks = false;
  uint64_t cycles = 0;
  uint64_t pressure_cycles = 0;
  uint64_t resource_cycles = 0;
  uint64_t data_cycles = 0;
  uint64_t register_cycles = 0;
  uint64_t memory_cycles = 0;
  std::vector<BusyResource> resources;
  std::vector<CriticalEdge> critical_sequence;
};

struct Timeline {
  // Sums, in cycles, over an instruction's executions.
  struct Waits {
    uint64_t in_scheduler = 0;
    uint64_t while_ready = 0;
    uint64_t until_retired = 0;
  };

  uint64_t iterations = 0;
  // Those that retire within the cycle limit.
  std::vector<TimelineEntry> entries;
  bool is_truncated = false;
  int64_t last_cycle = 0;
  std::vector<Waits> waits;  // For each instruction, and then for all.
};

struct DispatchStatistics {
  uint64_t cycles = 0;
  std::array<uint64_t, kNumStalls> stalls = {};
  Histogram uops;
};

struct SchedulerStatistics {
  struct Queue {
    std::string_view name;
    double average = 0;
    int peak = 0;
    int size = 0;
  };

  uint64_t cycles = 0;
  Histogram uops;
  bool has_used_queues = false;
  std::vector<Queue> queues;
};

struct RetireStatistics {
  uint64_t cycles = 0;
  Histogram instructions;
  int entries = 0;
  int64_t peak_entries = 0;
  int64_t average_entries = 0;
};

struct RegisterFileStatistics {
  std::string_view name;
  int size = 0;
  RegisterFileTotals totals;
  int peak_mappings = 0;
  int peak_eliminated_moves = 0;
};

// A region's time on real hardware.
struct Measurement {
  double cycles = 0;  // For an iteration, in the fastest state that repeats.
  // By how much the slowest of the better three quarters of the runs was
  // slower.
  double spread = 0;
  bool has_added_counter = false;
  bool has_split_accesses = false;
};

struct Report {
  std::string file;
  std::string function;
  std::string region;      // Its name, if it has one.
  std::string source;      // "file:line" in the program that was compiled.
  bool is_marked = false;  // Markers in the input delimit it.
  const ProcessorModel* model = nullptr;
  // If it is not OK, no section is present.
  absl::Status status;
  // What was assumed or estimated, each as "subject: details". They come with
  // the verdict.
  std::vector<std::string> notes;

  std::vector<std::string> instructions;
  // As `source`, for each instruction. Empty if none is known or asked for.
  std::vector<std::string> source_lines;
  std::optional<Verdict> verdict;
  std::optional<Measurement> measurement;
  // Against a baseline. A region that is gone has this and no other section.
  std::optional<Change> change;
  std::optional<WhatIf> what_if;
  std::vector<DependencyEdge> dependencies;
  std::optional<Summary> summary;
  std::optional<BottleneckAnalysis> bottleneck_analysis;
  std::vector<InstructionInfo> instruction_info;
  std::vector<InstructionDetails> instruction_details;
  std::vector<std::string> encodings;
  std::optional<DispatchStatistics> dispatch_statistics;
  std::optional<SchedulerStatistics> scheduler_statistics;
  std::optional<RetireStatistics> retire_statistics;
  // The first is for all files together.
  std::vector<RegisterFileStatistics> register_files;
  std::optional<ResourcePressure> resource_pressure;
  std::optional<Timeline> timeline;
};

// As in "fnv, loop at 0xc0 (hash.c:4)", or else the file's name.
std::string TitleOf(const Report& report);
// The title, after the file's name.
std::string PlaceOf(const Report& report);
// With '?' for each character that a terminal would obey, other than `kept`.
std::string WithoutControls(std::string_view text, std::string_view kept = "");
// A report that only says which region and CPU it is for.
Report WithoutSections(const Report& report);

// What all reports of a run have in common.
struct RunInfo {
  std::string triple;
  std::string arch;
  // With several, each region has a report for each, in this order.
  std::vector<const ProcessorModel*> models;
  std::optional<std::string> baseline;  // Its file's name.
  MachineOverrides overrides;
  Views views;
  // Each region has only its verdict.
  bool is_overview = false;
  bool has_several_files = false;
  bool has_measurements = false;  // Where a region lacks one, a note says why.
};

// Receives a run's reports in input order, on the thread that started it.
class ReportSink {
 public:
  virtual ~ReportSink() = default;

  // `run` is valid until End(). Neither is called if no input can be read.
  virtual void Begin(const RunInfo& /*run*/) {}
  virtual void Add(const Report& report) = 0;
  virtual void End() {}
  // Something was left out or assumed. It may come before Begin().
  virtual void Warn(std::string_view /*message*/) {}
  // So much of `file` is done, from 0 to 1.
  virtual void Progress(std::string_view /*file*/, double /*fraction*/) {}
};

}  // namespace mca

#endif  // MCA_REPORT_REPORT_H_
