#include "tools/run.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/analyzer.h"
#include "mca/comparer.h"
#include "mca/report/report.h"
#include "tools/console.h"
#include "tools/flags.h"
#include "tools/output_file.h"

namespace mca {
namespace {

// It removes a partial output file.
void OnNoMemory(void* /*data*/, const char* /*reason*/, bool /*is_crash*/) {
  llvm::errs() << "error: out of memory\n";
  llvm::sys::RunInterruptHandlers();
  std::_Exit(kFailure);
}

// LLVM's assembler and decoders are not proof against every input.
void OnCrash(void* /*data*/) {
  PrintError("crashed on this input, which is a fault in mca or in LLVM");
  std::_Exit(kFailure);
}

// On standard error, where llvm-mca has them.
bool PrintChoices(const CpuOptions& options) {
  const absl::StatusOr<TargetChoices> choices = ListChoices(options);
  if (!choices.ok()) {
    PrintError(choices.status());
    return false;
  }
  llvm::errs() << "Available CPUs for this target:\n\n";
  for (const std::string_view cpu : choices->cpus)
    llvm::errs() << "  " << cpu << '\n';
  llvm::errs() << "\nAvailable features for this target:\n\n";
  for (const std::string_view feature : choices->features)
    llvm::errs() << "  " << feature << '\n';
  return true;
}

bool PrintCpus(const Command& command) {
  const absl::StatusOr<std::vector<ListedCpu>> cpus =
      ListCpus(command.options.cpu);
  absl::Status status = cpus.status();
  if (status.ok()) {
    status = WriteOutput(command.output, [&](llvm::raw_ostream& out) {
      for (const ListedCpu& cpu : *cpus) {
        out << absl::StrFormat("%-12s %-22s %s\n", cpu.arch, cpu.name,
                               cpu.source);
      }
      return true;
    });
  }
  if (!status.ok()) PrintError(status);
  return status.ok();
}

// Keeps the bytes that inputs point into.
class Files {
 public:
  // Prints why if it cannot.
  std::optional<Input> Read(const std::string& path) {
    auto file = llvm::MemoryBuffer::getFileOrSTDIN(
        path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file) {
      PrintError(path + ": " + file.getError().message());
      return std::nullopt;
    }
    const llvm::MemoryBuffer& buffer = *buffers_.emplace_back(std::move(*file));
    return Input{.name = buffer.getBufferIdentifier().str(),
                 .bytes = buffer.getBuffer()};
  }

 private:
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers_;
};

// `analyze(inputs, sink)` makes the reports.
ExitStatus Render(
    const Command& command,
    llvm::function_ref<absl::Status(std::span<const Input>, ReportSink&)>
        analyze) {
  Files files;
  std::vector<Input> inputs;
  for (const std::string& path : command.inputs) {
    if (std::optional<Input> input = files.Read(path)) inputs.push_back(*input);
  }
  if (inputs.empty()) return kFailure;
  ExitStatus result = kFailure;
  const absl::Status status =
      WriteOutput(command.output, [&](llvm::raw_ostream& out) {
        const uint64_t start = out.tell();
        Console console(command, out);
        result = console.Conclude(analyze(inputs, console));
        // CSV has a row for each failure, so one bad block does not spoil it.
        return result != kFailure ||
               (command.format == Format::kCsv && out.tell() != start);
      });
  if (!status.ok()) PrintError(status);
  return status.ok() && inputs.size() == command.inputs.size() ? result
                                                               : kFailure;
}

ExitStatus Compare(const Command& command) {
  const absl::StatusOr<Comparer> comparer =
      Comparer::Create(command.options, command.cpus);
  if (!comparer.ok()) {
    PrintError(comparer.status());
    return kFailure;
  }
  Files files;
  std::optional<Input> baseline;
  if (command.baseline) {
    baseline = files.Read(*command.baseline);
    if (!baseline) return kFailure;
  }
  return Render(command, [&](std::span<const Input> inputs, ReportSink& sink) {
    return comparer->Compare(inputs, baseline, sink);
  });
}

// Under any name, and through standard input too.
std::optional<std::string> OverwrittenInput(const Command& command) {
  const auto is_output = [&](const std::string& path) {
    return command.output != "-" &&
           llvm::sys::fs::is_regular_file(command.output) &&
           llvm::sys::fs::equivalent(command.output,
                                     path == "-" ? "/dev/stdin" : path);
  };
  if (std::ranges::any_of(command.inputs, is_output)) return "an input";
  if (command.baseline && is_output(*command.baseline)) return "the baseline";
  if (is_output(command.model_file)) return "the model file";
  return std::nullopt;
}

// `bazel run` starts a program in its own tree of files, but paths are relative
// to the user's folder. Whatever that program starts inherits the variable.
std::error_code LeaveBazelsTree(const char* program) {
  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  llvm::SmallString<256> current;
  if (folder == nullptr || llvm::sys::fs::current_path(current) ||
      !llvm::sys::fs::equivalent(llvm::sys::path::parent_path(current),
                                 llvm::Twine(program) + ".runfiles")) {
    return {};
  }
  return llvm::sys::fs::set_current_path(folder);
}

}  // namespace

bool StartProgram(const char* path) {
  llvm::WithColor::setAutoDetectFunction(HasColours);
  if (const std::error_code error = LeaveBazelsTree(path)) {
    PrintError("BUILD_WORKING_DIRECTORY: " + error.message());
    return false;
  }
  llvm::install_bad_alloc_error_handler(OnNoMemory);
  llvm::install_out_of_memory_new_handler();
  llvm::sys::AddSignalHandler(OnCrash, nullptr);
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, with its cause.
  return true;
}

ExitStatus Run(Command command) {
  if (command.lists_cpus) return PrintCpus(command) ? kSuccess : kFailure;
  if (command.options.cpu.name == "help" ||
      command.options.cpu.features == "+help") {
    return PrintChoices(command.options.cpu) ? kSuccess : kFailure;
  }
  if (const std::optional<std::string> input = OverwrittenInput(command)) {
    PrintError("-o " + command.output + " would replace " + *input);
    return kFailure;
  }
  Files files;
  if (!command.model_file.empty()) {
    command.options.model_file = files.Read(command.model_file);
    if (!command.options.model_file) return kFailure;
  }
  if (command.is_comparison()) return Compare(command);
  const absl::StatusOr<Analyzer> analyzer = Analyzer::Create(command.options);
  if (!analyzer.ok()) {
    PrintError(analyzer.status());
    return kFailure;
  }
  return Render(command, [&](std::span<const Input> inputs, ReportSink& sink) {
    return analyzer->AnalyzeAll(inputs, sink);
  });
}

}  // namespace mca
