#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "llvm/Support/JSON.h"
#include "mca/model/bits.h"
#include "mca/model/processor_model.h"
#include "mca/report/explanation.h"
#include "mca/report/html/parts.h"
#include "mca/report/report.h"
#include "mca/report/text_writer.h"
#include "mca/report/wording.h"

namespace mca::html {
namespace {

// A figure, and a bar that shows it against the verdict's.
std::string Bar(double cycles, bool is_exact, const Verdict& verdict) {
  return absl::StrFormat(
      R"(<td class="number">%s<td class="bar"><div style="width:%.0f%%"></div>)",
      CyclesText(cycles, is_exact),
      std::min(100 * cycles / verdict.cycles_per_iteration, 100.0));
}

void WriteWhatIf(const Report& report, TextWriter& out) {
  if (!report.what_if) return;
  out << R"(<div><h3>What if</h3><table class="what-if">)";
  for (const Experiment& experiment : report.what_if->experiments) {
    out << R"(<tr class=")" << (experiment.speedup == 1 ? "faint" : "faster")
        << R"("><td>)" << Escape(experiment.change)
        << Bar(experiment.cycles_per_iteration, experiment.is_exact,
               *report.verdict)
        << R"(<td class="number">)" << GainText(experiment) << '\n';
  }
  out << "</table></div>\n";
}

struct UnitColumn {
  size_t unit = 0;
  std::string name;
};

std::vector<UnitColumn> UnitsInUse(const Report& report) {
  std::vector<UnitColumn> columns;
  size_t unit = 0;
  for (const Resource& resource : report.model->resources) {
    if (resource.is_group()) continue;
    for (int i = 0; i < resource.units; ++i, ++unit) {
      if (report.resource_pressure->at(report.instructions.size(), unit) == 0) {
        continue;
      }
      std::string name = Escape(resource.name);
      if (resource.units > 1) name += absl::StrFormat(".%d", i);
      columns.push_back({unit, name});
    }
  }
  return columns;
}

// A cell of `hottest` cycles has the full colour.
void WriteHeat(const Report& report, size_t row, double hottest,
               const std::vector<UnitColumn>& columns, TextWriter& out) {
  for (const UnitColumn& column : columns) {
    const double cycles = report.resource_pressure->at(row, column.unit);
    if (cycles < 0.005) {
      out << R"(<td class="unit">)";
      continue;
    }
    const double share =
        std::min(cycles / report.verdict->cycles_per_iteration, 1.0);
    out << absl::StrFormat(
        R"(<td class="unit" style="--share:%.2f" data-tip="%s: busy in %.0f%% of the cycles">%s)",
        std::min(cycles / hottest, 1.0), column.name, 100 * share,
        CyclesText(cycles));
  }
  out << '\n';
}

}  // namespace

std::string Escape(std::string_view text) {
  if (!llvm::json::isUTF8(text)) return Escape(llvm::json::fixUTF8(text));
  std::string escaped;
  for (const char byte : text) {
    if (std::string_view("&<>\"'").find(byte) != std::string_view::npos) {
      escaped += absl::StrFormat("&#%d;", byte);
    } else {
      escaped += byte >= 0 && byte < ' ' && byte != '\n' ? ' ' : byte;
    }
  }
  return escaped;
}

void WriteVerdict(const Report& report, TextWriter& out) {
  if (!report.verdict) return;
  const Verdict& verdict = *report.verdict;
  out << R"(<p class="verdict">)" << (verdict.is_exact ? "" : "About ") << "<b>"
      << CyclesText(verdict.cycles_per_iteration)
      << R"( cycles per iteration</b>, limited by <span class="cause">)"
      << CausesOf(verdict) << "</span>\n<p><code>" << Escape(verdict.detail)
      << "</code>\n";
  for (const Bound& bound : verdict.bounds) {
    if (!bound.binds || &bound == verdict.bounds.data()) continue;
    out << "<p><code>" << Escape(bound.detail) << "</code>\n";
  }
  if (verdict.lost_cycles != 0) out << "<p>" << LossText(verdict) << '\n';
  if (report.measurement)
    out << "<p><b>" << MeasurementText(*report.measurement) << "</b>\n";
  for (const std::string& note : report.notes) {
    out << R"(<p class="faint">Note: )" << Escape(note) << '\n';
  }
  out << R"(<div class="row"><div><h3>Bounds</h3><table class="bounds">)";
  for (const Bound& bound : verdict.bounds) {
    out << "<tr" << (bound.binds ? R"( class="cause")" : "") << R"( data-tip=")"
        << Escape(bound.detail) << R"("><td>)" << Escape(bound.label)
        << Bar(bound.cycles, /*is_exact=*/true, verdict) << '\n';
  }
  out << "</table></div>\n";
  WriteWhatIf(report, out);
  out << "</div>\n";
  if (!report.what_if) return;
  for (const Advice& advice : report.what_if->advice) {
    out << R"(<p class="advice">)" << Escape(advice.text) << '\n';
  }
}

void WriteHeatMap(const Report& report, TextWriter& out) {
  if (!report.resource_pressure || !report.verdict) return;
  const std::vector<UnitColumn> columns = UnitsInUse(report);
  const ResourcePressure& pressure = *report.resource_pressure;
  double hottest = 1;
  for (size_t i = 0; i + pressure.units < pressure.cycles.size(); ++i) {
    hottest = std::max(hottest, pressure.cycles[i]);
  }
  const bool has_info = !report.instruction_info.empty();
  const bool has_lines = !report.source_lines.empty();
  out << R"(<h3>Unit pressure</h3><p class="faint">Cycles of an iteration for )"
         R"(which each unit is busy. A total has the full colour if the unit is never )"
         R"(idle. Unused units are left out.)"
         R"(<div class="scroll"><table class="heat"><tr><th>Instruction)"
      << (has_lines ? "<th>Source" : "")
      << (has_info ? R"(<th class="number">Micro-ops<th class="number">Latency)"
                   : "");
  for (const UnitColumn& column : columns) {
    const bool binds =
        std::ranges::any_of(report.verdict->bounds, [&](const Bound& bound) {
          return bound.binds && (bound.units & Bit(column.unit)) != 0;
        });
    out << R"(<th class="unit)" << (binds ? " cause" : "") << R"("><span>)"
        << column.name << "</span>";
  }
  for (size_t i = 0; i < report.instructions.size(); ++i) {
    out << "<tr><td><code>" << Escape(report.instructions[i]) << "</code>";
    if (has_lines) {
      out << R"(<td class="faint">)" << Escape(report.source_lines[i]);
    }
    if (has_info) {
      out << R"(<td class="number">)" << report.instruction_info[i].uops
          << R"(<td class="number">)" << report.instruction_info[i].latency;
    }
    WriteHeat(report, i, hottest, columns, out);
  }
  out << R"(<tr><td colspan=")" << 1 + (has_lines ? 1 : 0) + (has_info ? 2 : 0)
      << R"("><b>Total</b>)";
  WriteHeat(report, report.instructions.size(),
            report.verdict->cycles_per_iteration, columns, out);
  out << "</table></div>\n";
}

}  // namespace mca::html
