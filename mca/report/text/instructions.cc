#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "llvm/ADT/StringExtras.h"
#include "mca/model/processor_model.h"
#include "mca/model/timing.h"
#include "mca/report/report.h"
#include "mca/report/text/sections.h"
#include "mca/report/text/style.h"
#include "mca/report/text_writer.h"
#include "mca/report/views.h"

namespace mca {
namespace {

constexpr size_t kNarrow = 7;
constexpr size_t kResourcesWidth = 43;
constexpr size_t kOpcodeWidth = 27;
constexpr size_t kEncodingWidth = 30;
constexpr size_t kOperandsWidth = 34;

// Moves from cell to cell of a row. A cell that overflows pushes the next
// aside, but not those after it.
class Row {
 public:
  explicit Row(TextWriter& out) : out_(out) {}

  TextWriter& Cell(size_t width, size_t indent = 0) {
    if (column_ + indent != 0) out_.PadTo(column_ + indent);
    column_ += width;
    return out_;
  }

  void Number(uint64_t value) { Cell(kNarrow, 1) << value; }

  void Flag(bool is_set, std::string_view mark) {
    if (is_set) {
      Cell(kNarrow, 1).Plain(mark);
    } else {
      column_ += kNarrow;
    }
  }

 private:
  TextWriter& out_;
  size_t column_ = 0;
};

void WriteAllResources(const ProcessorModel& model, TextWriter& out) {
  out << "\n\nResources:\n";
  for (size_t i = 0; i < model.resources.size(); ++i) {
    const Resource& resource = model.resources[i];
    out << '[' << i << ']';
    out.PadTo(6);
    out << "- " << resource.name << ':' << resource.units;
    if (resource.is_group()) out.PadTo(20);
    llvm::ListSeparator separator;
    for (const ResourceId member : resource.members) {
      out << llvm::StringRef(separator) << model.resources[member].name;
    }
    out.EndLine();
  }
}

void WriteHeader(const Views& views, TextWriter& out) {
  struct Column {
    std::string_view title;
    size_t width = kNarrow;
  };
  absl::InlinedVector<Column, 12> columns = {
      {"#uOps"},   {"Latency"},  {"RThroughput"},
      {"MayLoad"}, {"MayStore"}, {"HasSideEffects (U)"}};
  if (views.instruction_tables == InstructionTables::kFull) {
    columns.insert(columns.end(),
                   {{"Bypass Latency"},
                    {"Resources (<Name> | <Name>[<ReleaseAtCycle>] | "
                     "<Name>[<AcquireAtCycle>,<ReleaseAtCycle])",
                     kResourcesWidth},
                    {"LLVM Opcode Name", kOpcodeWidth}});
  }
  if (views.barriers)
    columns.insert(columns.end(), {{"LoadBarrier"}, {"StoreBarrier"}});
  if (views.encodings) columns.push_back({"Encoding Size"});

  out << "\n\nInstruction Info:\n";
  for (size_t i = 0; i < columns.size(); ++i) {
    out.Plain("[");
    (out << i + 1).Plain("]: ");
    out.EndLine(columns[i].title);
  }
  out.EndLine();
  Row row(out);
  for (size_t i = 0; i < columns.size(); ++i) {
    row.Cell(columns[i].width).Plain("[");
    (out << i + 1).Plain("]");
  }
  if (views.encodings) row.Cell(kEncodingWidth) << "Encodings:";
  row.Cell(0).EndLine("Instructions:");
}

void WriteDetails(const InstructionDetails& details,
                  const ProcessorModel& model, Row& row, TextWriter& out) {
  row.Number(details.bypass_latency);
  row.Cell(kResourcesWidth);
  llvm::ListSeparator separator(",");
  for (const ResourceUse& use : details.uses) {
    out << llvm::StringRef(separator) << model.resources[use.resource].name;
    if (use.cycles <= 1) continue;
    out << '[';
    if (use.acquired_at != 0) out << use.acquired_at << ',';
    out << use.cycles << ']';
  }
  row.Cell(kOpcodeWidth) << details.opcode;
}

void WriteEncoding(const std::string& bytes, Row& row, TextWriter& out) {
  row.Number(bytes.size());
  row.Cell(kEncodingWidth);
  for (const unsigned char byte : bytes) {
    out << llvm::hexdigit(byte >> 4, /*LowerCase=*/true)
        << llvm::hexdigit(byte & 15, /*LowerCase=*/true) << ' ';
  }
}

// After the instruction, if the one before is from another line.
void WriteSourceLine(const Report& report, size_t index, Painter paint,
                     TextWriter& out) {
  const std::string& line = report.source_lines[index];
  if (line.empty() || (index != 0 && line == report.source_lines[index - 1])) {
    return;
  }
  // A tab follows the mnemonic, so only the operands' length is left to pad.
  const std::string& text = report.instructions[index];
  const size_t operands = text.size() - (text.find('\t') + 1);
  out.Repeat(' ', kOperandsWidth - std::min(operands, kOperandsWidth - 1));
  out << paint(Style::kFaint, line);
}

}  // namespace

void WriteInstructionInfo(const Report& report, const Views& views,
                          Painter paint, TextWriter& out) {
  if (report.instruction_info.empty()) return;
  const bool is_full = !report.instruction_details.empty();
  if (is_full) WriteAllResources(*report.model, out);
  WriteHeader(views, out);
  for (size_t i = 0; i < report.instruction_info.size(); ++i) {
    const InstructionInfo& info = report.instruction_info[i];
    Row row(out);
    row.Number(info.uops);
    row.Number(info.latency);
    row.Cell(kNarrow) << Decimal{info.reciprocal_throughput};
    row.Flag(info.may_load, "*");
    row.Flag(info.may_store, "*");
    row.Flag(info.has_side_effects, "U");
    if (is_full)
      WriteDetails(report.instruction_details[i], *report.model, row, out);
    if (views.barriers) {
      row.Flag(info.is_load_barrier, "*");
      row.Flag(info.is_store_barrier, "*");
    }
    if (views.encodings) WriteEncoding(report.encodings[i], row, out);
    row.Cell(0).Plain(report.instructions[i]);
    if (is_full) out << '\t' << report.instruction_details[i].comment;
    if (!report.source_lines.empty()) WriteSourceLine(report, i, paint, out);
    out.EndLine();
  }
}

}  // namespace mca
