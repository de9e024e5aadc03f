#include "mca/report/json/explanation.h"

#include <string>

#include "mca/report/explanation.h"
#include "mca/report/json/json_writer.h"
#include "mca/report/report.h"

namespace mca {
namespace {

void WriteVerdict(const Report& report, JsonWriter& json) {
  const Verdict& verdict = *report.verdict;
  json.Member("Bottleneck", NameOf(verdict.bottleneck));
  json.Key("Bounds").Objects(verdict.bounds, [&](const Bound& bound) {
    json.Member("Binds", bound.binds);
    json.Member("Cycles", bound.cycles);
    json.Member("Detail", bound.detail);
    json.Member("Kind", NameOf(bound.kind));
    json.Member("Label", bound.label);
  });
  json.Member("CyclesPerIteration", verdict.cycles_per_iteration);
  json.Member("Detail", verdict.detail);
  json.Member("Exact", verdict.is_exact);
  json.Member("LostCycles", verdict.lost_cycles);
  if (report.measurement) {
    json.Member("MeasuredCycles", report.measurement->cycles);
    json.Member("MeasuredSpreadPercent", 100 * report.measurement->spread);
  }
  json.Member("Model", report.model->source);
  json.Key("Notes").Values(report.notes);
}

void WriteWhatIf(const WhatIf& what_if, JsonWriter& json) {
  json.Key("Advice").Objects(what_if.advice, [&](const Advice& advice) {
    json.Member("Pattern", NameOf(advice.pattern));
    json.Member("Text", advice.text);
  });
  json.Key("Experiments")
      .Objects(what_if.experiments, [&](const Experiment& experiment) {
        json.Member("Change", experiment.change);
        json.Member("CyclesPerIteration", experiment.cycles_per_iteration);
        json.Member("Exact", experiment.is_exact);
        json.Key("Lifted").Array([&] {
          for (const Bottleneck kind : experiment.lifted) {
            json.Value(NameOf(kind));
          }
        });
        json.Member("Speedup", experiment.speedup);
      });
}

void WriteChange(const Change& change, JsonWriter& json) {
  if (const auto& before = change.before) {
    json.Member("Bottleneck", NameOf(before->bottleneck));
    json.Member("CyclesPerIteration", before->cycles_per_iteration);
    json.Member("Instructions", before->instructions);
    json.Member("Name", before->region);
  }
  if (change.percent) json.Member("Percent", *change.percent);
  json.Member("Trend", NameOf(change.trend));
}

void WriteEdge(const DependencyEdge& edge, JsonWriter& json) {
  json.Member("Critical", edge.is_critical);
  json.Member("Distance", edge.distance);
  json.Member("From", edge.from);
  json.Member("Latency", edge.latency);
  json.Member("Through", edge.through);
  json.Member("To", edge.to);
}

}  // namespace

void WriteExplanation(const Report& report, JsonWriter& json) {
  if (report.change) {
    json.Key("Baseline").Object([&] { WriteChange(*report.change, json); });
  }
  json.Member("CPUName", report.model->name);
  if (!report.dependencies.empty()) {
    json.Key("Dependencies")
        .Objects(report.dependencies,
                 [&](const DependencyEdge& edge) { WriteEdge(edge, json); });
  }
  if (!report.status.ok()) {
    json.Member("Error", std::string(report.status.message()));
  }
  json.Key("Origin").Object([&] {
    json.Member("File", report.file);
    json.Member("Function", report.function);
    json.Member("Source", report.source);
  });
  if (!report.source_lines.empty()) {
    json.Key("SourceLines").Values(report.source_lines);
  }
  if (report.verdict) {
    json.Key("Verdict").Object([&] { WriteVerdict(report, json); });
  }
  if (report.what_if) {
    json.Key("WhatIf").Object([&] { WriteWhatIf(*report.what_if, json); });
  }
}

}  // namespace mca
