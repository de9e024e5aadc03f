#include "mca/cpu/cpu_chooser.h"

#include <mutex>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_options.h"
#include "mca/isa/registry.h"
#include "mca/target/fatal_errors.h"
#include "mca/target/target.h"

namespace mca {
namespace {

bool IsCpuOf(const std::string& name, const std::string& triple) {
  const auto target = Target::Create(triple);
  return target.ok() && (*target)->HasCpu(name);
}

}  // namespace

absl::StatusOr<const Cpu*> CpuChooser::For(const FileTarget& file) {
  absl::StatusOr<const Cpu*> chosen = Find(options_);
  if (!chosen.ok()) return chosen;
  const llvm::Triple& own = (*chosen)->target->triple();
  const bool is_given = !options_.triple.empty() || !options_.arch.empty();
  llvm::Triple triple = own;
  if (const llvm::Triple files(file.triple); !file.triple.empty()) {
    // Some CPUs have several instruction sets.
    if (!IsSameInstructionSet(files, own) && (file.is_certain || !is_given) &&
        (is_given || !IsCpuOf(options_.name, file.triple))) {
      const std::string arch = files.getArchName().str();
      return absl::InvalidArgumentError(absl::StrFormat(
          "this is %s code, and %s is for %s: name a CPU with -mcpu "
          "(-mtriple=%s -mcpu=help lists them)",
          arch, options_.name.empty() ? "the host's CPU" : options_.name,
          own.getArchName().str(), arch));
    }
    if (!is_given && files.getArch() != own.getArch()) triple = files;
  }
  if (!is_given || triple.getOS() == llvm::Triple::UnknownOS) {
    const std::string arch = triple.getArchName().str();
    if (file.format == llvm::Triple::MachO) {
      triple = llvm::Triple(arch + "-apple-macos");
    } else if (file.format == llvm::Triple::COFF) {
      triple = llvm::Triple(arch + "-pc-windows-gnu");
    }
  }
  if (triple == own && file.features.empty()) return chosen;
  CpuOptions options = options_;
  options.triple = triple.str();
  if (!file.features.empty()) {
    options.features = file.features + (options.features.empty() ? "" : ",") +
                       options.features;
  }
  return Find(options);
}

absl::StatusOr<const Cpu*> CpuChooser::Find(const CpuOptions& options) {
  const std::scoped_lock lock(mutex_);
  const std::pair key(options.triple, options.features);
  auto found = by_triple_and_features_.find(key);
  if (found == by_triple_and_features_.end()) {
    absl::StatusOr<Cpu> cpu;
    absl::Status status =
        CatchFatalErrors([&] { cpu = FindCpu(options, models_); });
    if (!status.ok()) return status;
    if (!cpu.ok()) return cpu.status();
    found = by_triple_and_features_.emplace(key, *std::move(cpu)).first;
  }
  return &found->second;
}

}  // namespace mca
