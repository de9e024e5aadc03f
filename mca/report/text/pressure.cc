#include <cstddef>

#include "mca/model/processor_model.h"
#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text_writer.h"

namespace mca {
namespace {

constexpr size_t kCellWidth = 7;

// Writes "[3]" or "[3.1]" for each unit, and then calls `end_label(resource)`.
template <typename EndLabel>
void WriteUnitLabels(const ProcessorModel& model, TextWriter& out,
                     EndLabel end_label) {
  int index = 0;
  for (const Resource& resource : model.resources) {
    if (resource.is_group() || resource.units == 0) continue;
    for (int unit = 0; unit < resource.units; ++unit) {
      out.Plain("[");
      out << index;
      if (resource.units > 1) out << '.' << unit;
      out.Plain("]");
      end_label(resource);
    }
    ++index;
  }
}

void WriteColumnLabels(const ProcessorModel& model, TextWriter& out) {
  size_t column = 0;
  WriteUnitLabels(model, out,
                  [&](const Resource&) { out.PadTo(column += kCellWidth); });
}

void WriteRow(const ResourcePressure& pressure, size_t row, TextWriter& out) {
  for (size_t unit = 0; unit < pressure.units; ++unit) {
    const double cycles = pressure.at(row, unit);
    if (cycles < 0.005) {
      out.Plain(" - ");
    } else {
      out << Decimal{cycles};
    }
    out.PadTo((unit + 1) * kCellWidth);
  }
}

}  // namespace

void WriteResourcePressure(const Report& report, TextWriter& out) {
  if (!report.resource_pressure) return;
  out << "\n\nResources:\n";
  WriteUnitLabels(*report.model, out, [&](const Resource& resource) {
    out.PadTo(6);
    out.Plain("- ");
    out.EndLine(resource.name);
  });
  out << "\n\nResource pressure per iteration:\n";
  WriteColumnLabels(*report.model, out);
  out.EndLine();
  WriteRow(*report.resource_pressure, report.instructions.size(), out);
  out << "\n\nResource pressure by instruction:\n";
  WriteColumnLabels(*report.model, out);
  out.EndLine("Instructions:");
  for (size_t i = 0; i < report.instructions.size(); ++i) {
    WriteRow(*report.resource_pressure, i, out);
    out.EndLine(report.instructions[i]);
  }
}

}  // namespace mca
