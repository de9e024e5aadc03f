#include "mca/input/assembly_parser.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/input/assembly.h"
#include "mca/input/collector.h"
#include "mca/input/expansion_guard.h"
#include "mca/input/input_options.h"
#include "mca/input/line_limits.h"
#include "mca/target/cpu.h"
#include "mca/target/decoder.h"
#include "mca/target/folders.h"
#include "mca/target/mc_context.h"
#include "mca/target/target.h"

namespace mca {
namespace {

struct Diagnostics {
  void Add(llvm::SMDiagnostic diagnostic) {
    if (guard != nullptr) diagnostic = guard->Relocate(diagnostic);
    const bool is_error = diagnostic.getKind() == llvm::SourceMgr::DK_Error;
    const bool is_note = diagnostic.getKind() == llvm::SourceMgr::DK_Note;
    if (!is_note && guard != nullptr) guard->CountMessage(diagnostic);
    // A note belongs to the message before it.
    if (is_note && last != nullptr) {
      last->back() += "\n" + FormatDiagnostic(diagnostic);
      return;
    }
    last = is_error ? &errors : &warnings;
    last->push_back(FormatDiagnostic(diagnostic));
  }

  ExpansionGuard* guard = nullptr;
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
  std::vector<std::string>* last = nullptr;
};

absl::Status JoinErrors(std::vector<std::string> errors,
                        std::string_view hint) {
  if (errors.size() > kMostErrorsShown) {
    const size_t rest = errors.size() - kMostErrorsShown;
    errors.resize(kMostErrorsShown);
    errors.push_back(absl::StrFormat("and %d more errors", rest));
  }
  if (!hint.empty()) errors.emplace_back(hint);
  return absl::InvalidArgumentError(absl::StrJoin(errors, "\n"));
}

}  // namespace

absl::Status ParseAssembly(const std::string& name, const Cpu& cpu,
                           Decoder& decoder, const InputOptions& options,
                           Assembly& assembly) {
  const Target& target = *cpu.target;
  const SourceText& source = assembly.source;
  if (absl::Status status = CheckLines(name, source.text); !status.ok()) {
    return status;
  }
  assembly.sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(source.text, name), {});
  assembly.context = std::make_unique<McContext>(cpu, &assembly.sources);
  // Growing would copy them, and pages that stay untouched cost nothing.
  constexpr size_t kShortestLine = 8;
  assembly.instructions.reserve(
      std::min<size_t>(std::ranges::count(source.text, '\n') + 1,
                       source.text.size() / kShortestLine));

  Diagnostics diagnostics;
  assembly.sources.setDiagHandler(
      [](const llvm::SMDiagnostic& diagnostic, void* context) {
        static_cast<Diagnostics*>(context)->Add(diagnostic);
      },
      &diagnostics);
  llvm::MCContext& context = assembly.context->get();
  context.setDiagnosticHandler([&](const llvm::SMDiagnostic& diagnostic,
                                   auto&&...) { diagnostics.Add(diagnostic); });

  Collector collector(assembly, cpu, decoder, options);
  // Some directives go to a target streamer, which the collector then owns.
  llvm::raw_null_ostream discarded;
  llvm::formatted_raw_ostream nowhere(discarded);
  const std::unique_ptr<llvm::MCInstPrinter> printer(
      target.llvm_target().createMCInstPrinter(
          target.triple(), 0, target.syntax(), target.opcodes(),
          target.registers()));
  target.llvm_target().createAsmTargetStreamer(collector, nowhere,
                                               printer.get());
  const std::unique_ptr<llvm::MCAsmParser> parser(llvm::createMCAsmParser(
      assembly.sources, context, collector, target.syntax()));
  parser->getLexer().setCommentConsumer(&collector);
  parser->getLexer().setLexMasmIntegers(source.has_suffixed_numbers);
  if (source.is_intel) parser->setAssemblerDialect(1);
  const std::unique_ptr<llvm::MCTargetAsmParser> target_parser(
      target.llvm_target().createMCAsmParser(
          *cpu.subtarget, *parser, target.opcodes(), target.options()));
  parser->setTargetParser(*target_parser);
  ExpansionGuard guard(*parser, IncludeFolders(name, options.include_folders));
  diagnostics.guard = &guard;
  collector.set_guard(&guard);
  // A pasted excerpt need not define every label that it uses.
  const bool has_failed = parser->Run(/*NoInitialTextSection=*/false,
                                      /*NoFinalize=*/options.adapts_to_text);

  if (!guard.refusal().empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(name, ": ", guard.refusal()));
  }
  std::vector<std::string> marker_errors = collector.Complete();
  if (has_failed && !options.skips_parse_failures) {
    return JoinErrors(
        std::move(diagnostics.errors),
        "-skip-unsupported-instructions=parse-failure leaves such "
        "lines out");
  }
  if (!marker_errors.empty()) return JoinErrors(std::move(marker_errors), "");
  assembly.dialect = parser->getAssemblerDialect();
  for (const auto* messages : {&diagnostics.warnings, &diagnostics.errors}) {
    assembly.warnings.insert(assembly.warnings.end(), messages->begin(),
                             messages->end());
  }
  return absl::OkStatus();
}

}  // namespace mca
