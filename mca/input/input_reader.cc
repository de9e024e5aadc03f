#include "mca/input/input_reader.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_chooser.h"
#include "mca/input/assembly/assembly_cleaner.h"
#include "mca/input/assembly/assembly_reader.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/binary/binary_reader.h"
#include "mca/input/binary/hex_reader.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/listing/listing.h"
#include "mca/input/program.h"
#include "mca/input/text_hints.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/registry.h"
#include "mca/target/fatal_errors.h"
#include "mca/target/target.h"

namespace mca {
namespace {

std::string_view WithoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

InputFormat DetectFormat(std::string_view bytes) {
  // Some magic numbers are letters, but every binary has a zero early on.
  constexpr size_t kHeaderSize = 4096;
  if (bytes.starts_with("!<") || bytes.starts_with("\177ELF") ||
      (bytes.substr(0, kHeaderSize).find('\0') != std::string_view::npos &&
       llvm::identify_magic(bytes) != llvm::file_magic::unknown)) {
    return InputFormat::kObject;
  }
  const std::string_view text = WithoutByteOrderMark(bytes);
  if (LooksLikeListing(text)) return InputFormat::kListing;
  return LooksLikeHex(text) ? InputFormat::kHex : InputFormat::kAssembly;
}

FileTarget TargetOf(const llvm::object::ObjectFile& object) {
  return TargetOfObject(object.makeTriple(), [&] {
    const auto features = IfReadable(object.getFeatures());
    return features ? features->getString() : "";
  });
}

absl::StatusOr<OpenedInput> WithCpu(
    const Cpu* cpu, absl::StatusOr<std::unique_ptr<Program>> program) {
  if (!program.ok()) return program.status();
  return OpenedInput{cpu, *std::move(program)};
}

absl::StatusOr<OpenedInput> OpenObject(const Input& input,
                                       const InputOptions& options,
                                       const FunctionFilter& filter,
                                       CpuChooser& cpus) {
  absl::StatusOr<ObjectFiles> objects = OpenObjects(input);
  if (!objects.ok()) return objects.status();
  // Of a universal binary's architectures, the one that the CPU has.
  absl::StatusOr<const Cpu*> cpu;
  std::optional<llvm::Triple::ArchType> arch;
  for (const ObjectFile& file : objects->files) {
    if (std::exchange(arch, file.object->getArch()) == file.object->getArch())
      continue;
    cpu = cpus.For(TargetOf(*file.object));
    if (cpu.ok()) break;
  }
  if (!cpu.ok()) return cpu.status();
  std::erase_if(objects->files, [&](const ObjectFile& file) {
    return file.object->getArch() != arch;
  });
  return WithCpu(*cpu,
                 ReadObjects(*std::move(objects), **cpu, options, filter));
}

absl::StatusOr<OpenedInput> OpenBytes(const Input& input, InputFormat format,
                                      const InputOptions& options,
                                      const FunctionFilter& filter,
                                      CpuChooser& cpus) {
  if (format == InputFormat::kObject) {
    return OpenObject(input, options, filter, cpus);
  }
  const absl::StatusOr<const Cpu*> cpu = cpus.For({});
  if (!cpu.ok()) return cpu.status();
  if (format == InputFormat::kRaw) {
    return WithCpu(*cpu, ReadMachineCode(input.bytes, **cpu, options, filter));
  }
  return WithCpu(*cpu,
                 ReadHex(WithoutByteOrderMark(input.bytes), **cpu, options));
}

// One sentence in place of an error on every line, where the cause is plain.
absl::Status Explain(const Input& input, const Cpu& cpu, CpuChooser& cpus,
                     const absl::Status& failure) {
  const absl::Status kind = CheckIsAssembly(input.bytes);
  if (!kind.ok()) return InFile(input.name, kind);
  const std::string_view arch = GuessArchitecture(input.bytes);
  const llvm::Triple& triple = cpu.target->triple();
  if (arch.empty() ||
      IsSameInstructionSet(llvm::Triple(std::string(arch)), triple)) {
    return failure;
  }
  const absl::Status other =
      cpus.For({.triple = std::string(arch), .is_certain = true}).status();
  if (other.ok()) return failure;
  return absl::InvalidArgumentError(absl::StrCat(
      llvm::StringRef(std::string(failure.message())).split('\n').first.str(),
      "\n", input.name, ": ", other.message()));
}

absl::StatusOr<OpenedInput> OpenText(const Input& input, InputFormat format,
                                     const InputOptions& options,
                                     const FunctionFilter& filter,
                                     CpuChooser& cpus) {
  const bool is_listing = format == InputFormat::kListing;
  const bool adapts = options.adapts_to_text || is_listing;
  std::string_view text =
      adapts ? WithoutByteOrderMark(input.bytes) : input.bytes;
  // Web pages indent with no-break spaces.
  constexpr char kNoBreakSpace[] = "\u00a0";
  std::string respaced;
  if (adapts && text.find(kNoBreakSpace) != std::string_view::npos) {
    text = respaced =
        absl::StrReplaceAll(std::string(text), {{kNoBreakSpace, " "}});
  }
  const absl::StatusOr<const Cpu*> cpu =
      cpus.For(adapts ? TargetOfText(text) : FileTarget());
  if (!cpu.ok()) return InFile(input.name, cpu.status());
  const InstructionSet& isa = *(*cpu)->isa;
  SourceText source;
  if (is_listing) {
    source = TranslateListing(text, isa);
  } else if (adapts) {
    source = CleanAssembly(text, isa);
  } else {
    source.text = text;
  }
  auto program =
      ReadAssembly(input.name, std::move(source), **cpu, options, filter);
  if (!program.ok() && adapts &&
      llvm::StringRef(std::string(program.status().message())).contains('\n')) {
    return Explain(input, **cpu, cpus, program.status());
  }
  return WithCpu(*cpu, std::move(program));
}

}  // namespace

absl::StatusOr<OpenedInput> OpenInput(const Input& input,
                                      const InputOptions& options,
                                      const FunctionFilter& filter,
                                      CpuChooser& cpus) {
  const InputFormat format = options.format == InputFormat::kAuto
                                 ? DetectFormat(input.bytes)
                                 : options.format;
  const bool is_text =
      format == InputFormat::kAssembly || format == InputFormat::kListing;
  absl::StatusOr<OpenedInput> opened;
  const absl::Status fatal = CatchFatalErrors([&] {
    opened =
        (is_text ? OpenText : OpenBytes)(input, format, options, filter, cpus);
  });
  if (!fatal.ok()) return InFile(input.name, fatal);
  // The errors in a text have their lines.
  if (!opened.ok() && !is_text) return InFile(input.name, opened.status());
  return opened;
}

}  // namespace mca
