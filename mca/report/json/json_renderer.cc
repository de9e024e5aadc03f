// llvm-mca sorts the keys of each object, so its keys are written in that
// order.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "llvm/Support/raw_ostream.h"
#include "mca/model/machine_overrides.h"
#include "mca/model/observations.h"
#include "mca/model/processor_model.h"
#include "mca/model/stall.h"
#include "mca/report/json/explanation.h"
#include "mca/report/json/json_writer.h"
#include "mca/report/renderers.h"
#include "mca/report/report.h"

namespace mca {
namespace {

void WriteBottlenecks(const BottleneckAnalysis& analysis, JsonWriter& json) {
  if (!analysis.has_bottlenecks) {
    json.Member("PressureIncreaseCycles", 0);
    return;
  }
  json.Member("DataDependencyCycles", analysis.data_cycles);
  json.Key("DependencyEdge").Array([&] {
    for (const CriticalEdge& edge : analysis.critical_sequence) {
      json.Object([&] {
        json.Member("FromID", edge.from);
        json.Member("ResourceOrRegID", edge.what);
        json.Member("ToID", edge.to);
        json.Member("Type", static_cast<int>(edge.kind));
      });
    }
  });
  json.Member("MemoryDependencyCycles", analysis.memory_cycles);
  json.Member("PressureIncreaseCycles", analysis.pressure_cycles);
  json.Member("RegisterDependencyCycles", analysis.register_cycles);
  json.Key("ResourcePressure").Array([&] {
    for (const BottleneckAnalysis::BusyResource& resource :
         analysis.resources) {
      json.Object([&] { json.Member(resource.name, resource.cycles); });
    }
  });
  json.Member("ResourcePressureCycles", analysis.resource_cycles);
  json.Member("TotalCycles", analysis.cycles);
}

void WriteStalls(const DispatchStatistics& statistics, JsonWriter& json) {
  static constexpr std::pair<std::string_view, Stall> kKeys[] = {
      {"GROUP", Stall::kBusyUnit},       {"LQ", Stall::kLoadQueue},
      {"RAT", Stall::kRegisters},        {"RCU", Stall::kReorderBuffer},
      {"SCHEDQ", Stall::kSchedulerFull}, {"SQ", Stall::kStoreQueue},
      {"USH", Stall::kWaitCounter}};
  for (const auto& [key, stall] : kKeys) {
    json.Member(key, statistics.stalls[static_cast<size_t>(stall)]);
  }
}

void WriteInstructionInfo(const Report& report, JsonWriter& json) {
  json.Key("InstructionList").Array([&] {
    for (size_t i = 0; i < report.instruction_info.size(); ++i) {
      const InstructionInfo& info = report.instruction_info[i];
      json.Object([&] {
        json.Member("Instruction", i);
        json.Member("Latency", info.latency);
        json.Member("NumMicroOpcodes", info.uops);
        json.Member("RThroughput", info.reciprocal_throughput);
        json.Member("hasUnmodeledSideEffects", info.has_side_effects);
        json.Member("mayLoad", info.may_load);
        json.Member("mayStore", info.may_store);
      });
    }
  });
}

void WritePressure(const ResourcePressure& pressure, JsonWriter& json) {
  json.Key("ResourcePressureInfo").Array([&] {
    for (size_t i = 0; i < pressure.cycles.size(); ++i) {
      if (pressure.cycles[i] == 0) continue;
      json.Object([&] {
        json.Member("InstructionIndex", i / pressure.units);
        json.Member("ResourceIndex", i % pressure.units);
        json.Member("ResourceUsage", pressure.cycles[i]);
      });
    }
  });
}

void WriteSummary(const Summary& summary, JsonWriter& json) {
  json.Member("BlockRThroughput", summary.block_reciprocal_throughput);
  json.Member("DispatchWidth", summary.dispatch_width);
  json.Member("IPC", summary.instructions_per_cycle);
  json.Member("Instructions", summary.instructions);
  json.Member("Iterations", summary.iterations);
  json.Member("TotalCycles", summary.cycles);
  json.Member("TotaluOps", summary.uops);
  json.Member("uOpsPerCycle", summary.uops_per_cycle);
}

void WriteTimeline(const Timeline& timeline, JsonWriter& json) {
  json.Key("TimelineInfo").Array([&] {
    for (const TimelineEntry& entry : timeline.entries) {
      json.Object([&] {
        json.Member("CycleDispatched", entry.dispatched);
        json.Member("CycleExecuted", entry.executed);
        json.Member("CycleIssued", entry.issued);
        json.Member("CycleReady", entry.ready);
        json.Member("CycleRetired", entry.retired);
      });
    }
  });
}

void WriteRegion(const Report& report, JsonWriter& json) {
  const auto section = [&](std::string_view key, const auto& content,
                           auto write) {
    if (content) json.Key(key).Object([&] { write(*content, json); });
  };
  section("BottleneckAnalysis", report.bottleneck_analysis, WriteBottlenecks);
  section("DispatchStatistics", report.dispatch_statistics, WriteStalls);
  if (!report.instruction_info.empty()) {
    section("InstructionInfoView", &report, WriteInstructionInfo);
  }
  json.Key("Instructions").Values(report.instructions);
  json.Member("Name", report.region);
  section("ResourcePressureView", report.resource_pressure, WritePressure);
  section("SummaryView", report.summary, WriteSummary);
  section("TimelineView", report.timeline, WriteTimeline);
}

void WriteParameters(const RunInfo& run, JsonWriter& json) {
  const ProcessorModel& model = *run.models[0];
  const MachineOverrides overrides =
      model.out_of_order || model.rules.overrides_apply_in_order
          ? run.overrides
          : MachineOverrides();
  const auto size = [&](std::string_view flag, uint32_t value) {
    if (value != 0) json.Member(flag, value);
  };
  size("-decoder-throughput", overrides.decoder_throughput);
  size("-dispatch", overrides.dispatch_width);
  size("-lqueue", overrides.load_queue_size);
  json.Member("-march", run.arch);
  json.Member("-mcpu", model.name);
  size("-micro-op-queue-size", overrides.micro_op_queue_size);
  json.Member("-mtriple", run.triple);
  if (!overrides.assumes_no_alias) json.Member("-noalias", false);
  size("-register-file-size", overrides.physical_registers);
  size("-squeue", overrides.store_queue_size);
}

void WriteTarget(const ProcessorModel& model, JsonWriter& json) {
  json.Member("CPUName", model.name);
  json.Key("Resources").Array([&] {
    for (const Resource& resource : model.resources) {
      if (resource.is_group()) continue;
      for (int unit = 0; unit < resource.units; ++unit) {
        std::string name(resource.name);
        // The unit's number is a raw byte, as readers of llvm-mca expect.
        if (resource.units > 1) name += {'.', static_cast<char>(unit)};
        json.Value(name);
      }
    }
  });
}

class JsonRenderer : public ReportSink {
 public:
  explicit JsonRenderer(llvm::raw_ostream& out) : json_(out) {}

  void Begin(const RunInfo& run) override {
    run_ = &run;
    json_.Open("{");
    json_.Key("CodeRegions").Open("[");
  }

  void Add(const Report& report) override {
    if (!report.status.ok() && !run_->views.verdict) return;
    json_.Object([&] {
      WriteRegion(report, json_);
      if (run_->views.verdict) WriteExplanation(report, json_);
    });
  }

  void End() override {
    json_.Close("]");
    if (run_->views.verdict) json_.Member("SchemaVersion", kJsonSchemaVersion);
    json_.Key("SimulationParameters").Object([&] {
      WriteParameters(*run_, json_);
    });
    json_.Key("TargetInfo").Object([&] {
      WriteTarget(*run_->models[0], json_);
    });
    if (run_->models.size() > 1) {
      json_.Key("Targets").Objects(
          run_->models,
          [&](const ProcessorModel* model) { WriteTarget(*model, json_); });
    }
    json_.Close("}");
  }

 private:
  JsonWriter json_;
  const RunInfo* run_ = nullptr;
};

}  // namespace

std::unique_ptr<ReportSink> MakeJsonRenderer(llvm::raw_ostream& out) {
  return std::make_unique<JsonRenderer>(out);
}

}  // namespace mca
