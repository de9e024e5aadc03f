#include "mca/input/assembly/assembly_parser.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/collector.h"
#include "mca/input/assembly/expansion_guard.h"
#include "mca/input/assembly/line_limits.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/input_options.h"
#include "mca/target/folders.h"
#include "mca/target/mc_context.h"
#include "mca/target/target.h"

namespace mca {
namespace {

struct Diagnostics {
  void Add(llvm::SMDiagnostic diagnostic) {
    if (guard != nullptr) diagnostic = guard->Relocate(diagnostic);
    const bool is_note = diagnostic.getKind() == llvm::SourceMgr::DK_Note;
    if (!is_note && guard != nullptr) guard->CountMessage(diagnostic);
    const std::optional<size_t> offset = assembly.OffsetOf(diagnostic.getLoc());
    // A note belongs to the message before it, and may say where a macro is
    // used.
    if (is_note && last != nullptr) {
      last->back().message += "\n" + FormatDiagnostic(diagnostic);
      if (!last->back().offset) last->back().offset = offset;
      return;
    }
    last = diagnostic.getKind() == llvm::SourceMgr::DK_Error
               ? &assembly.failures
               : &warnings;
    last->push_back({static_cast<uint32_t>(assembly.instructions.size()),
                     offset, FormatDiagnostic(diagnostic)});
  }

  Assembly& assembly;
  ExpansionGuard* guard = nullptr;
  std::vector<Assembly::Failure> warnings;
  std::vector<Assembly::Failure>* last = nullptr;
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

absl::Status ErrorOf(std::span<const Assembly::Failure> failures) {
  std::vector<std::string> errors;
  for (const Assembly::Failure& failure : failures)
    errors.push_back(failure.message);
  return JoinErrors(
      std::move(errors),
      "-skip-unsupported-instructions=parse-failure leaves such lines out");
}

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
  assembly.context =
      std::make_unique<McContext>(target, *cpu.subtarget, &assembly.sources);
  // Growing would copy them, and pages that stay untouched cost nothing.
  constexpr size_t kShortestLine = 8;
  assembly.instructions.reserve(
      std::min<size_t>(std::ranges::count(source.text, '\n') + 1,
                       source.text.size() / kShortestLine));

  Diagnostics diagnostics = {assembly};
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
  if (source.dialect != 0) parser->setAssemblerDialect(source.dialect);
  const std::unique_ptr<llvm::MCTargetAsmParser> target_parser(
      target.llvm_target().createMCAsmParser(
          *cpu.subtarget, *parser, target.opcodes(), target.options()));
  parser->setTargetParser(*target_parser);
  ExpansionGuard guard(*parser, IncludeFolders(name, options.include_folders));
  diagnostics.guard = &guard;
  collector.Attach(guard, *target_parser);
  // A pasted excerpt need not define every label that it uses.
  const bool has_failed = parser->Run(/*NoInitialTextSection=*/false,
                                      /*NoFinalize=*/options.adapts_to_text);

  if (!guard.refusal().empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(name, ": ", guard.refusal()));
  }
  std::vector<std::string> marker_errors = collector.Complete();
  const bool is_spoilt = !options.adapts_to_text || !marker_errors.empty() ||
                         assembly.failures.empty();
  if (has_failed && !options.skips_parse_failures && is_spoilt)
    return ErrorOf(assembly.failures);
  if (!marker_errors.empty()) return JoinErrors(std::move(marker_errors), "");
  assembly.dialect = parser->getAssemblerDialect();
  for (Assembly::Failure& warning : diagnostics.warnings)
    assembly.warnings.push_back(std::move(warning.message));
  // The encoder's complaints do not stop the parser, and cost no instruction.
  if (!has_failed) {
    for (Assembly::Failure& failure : std::exchange(assembly.failures, {}))
      assembly.warnings.push_back(std::move(failure.message));
  }
  return absl::OkStatus();
}

}  // namespace mca
