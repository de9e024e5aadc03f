#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/ADT/StringRef.h"
#include "mca/analyzer.h"
#include "mca/input/input_options.h"
#include "mca/options.h"
#include "mca/report/views.h"
#include "tests/analyze.h"
#include "tests/fuzz/invariants.h"
#include "tests/fuzz/targets.h"

namespace mca {
namespace {

constexpr size_t kVariants = 8;

Options OptionsOf(InputFormat format, size_t variant) {
  const bool is_llvm_mca = format == InputFormat::kAssembly && variant >= 6;
  Options options = is_llvm_mca ? LlvmMcaOptions() : Options();
  options.jobs = 1;
  options.run.iterations = 3;
  options.input.format = variant == 0 ? InputFormat::kAuto : format;
  options.input.skips_parse_failures = variant % 2 == 1;
  options.input.finds_source_lines = true;
  options.views.encodings = variant == 2 || variant == 7;
  // Most runs simulate nothing, and so try more inputs.
  if (variant >= 2) {
    options.views.verdict = false;
    options.views.instruction_tables = InstructionTables::kFull;
  }
  if (variant == 3) options.input.regions = RegionKind::kBlocks;
  if (variant == 4) options.input.function = "f";
  if (variant == 5) options.input.regions = RegionKind::kWhole;
  return options;
}

absl::Status Fuzz(InputFormat format, llvm::StringRef bytes) {
  static std::map<std::tuple<std::string, InputFormat, size_t>, Analyzer>
      analyzers;
  const auto [cpu, file] = bytes.split('\n');
  const size_t variant = bytes.size() % kVariants;
  const std::tuple key(cpu.str(), format, variant);
  auto found = analyzers.find(key);
  if (found == analyzers.end()) {
    absl::StatusOr<Analyzer> analyzer =
        Analyzer::Create(OnCpu(cpu.str(), OptionsOf(format, variant)));
    if (!analyzer.ok()) return absl::OkStatus();
    found = analyzers.emplace(key, *std::move(analyzer)).first;
  }
  // A copy is aligned as a file's contents are.
  return RunChecked(found->second, file.str()).fault;
}

}  // namespace

absl::Status FuzzAssembly(std::string_view bytes) {
  return Fuzz(InputFormat::kAssembly, bytes);
}

absl::Status FuzzHex(std::string_view bytes) {
  return Fuzz(InputFormat::kHex, bytes);
}

absl::Status FuzzListing(std::string_view bytes) {
  return Fuzz(InputFormat::kListing, bytes);
}

absl::Status FuzzObject(std::string_view bytes) {
  return Fuzz(InputFormat::kObject, bytes);
}

}  // namespace mca
