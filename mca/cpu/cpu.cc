#include "mca/cpu/cpu.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCSchedule.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/cpu/cpu_options.h"
#include "mca/isa/registry.h"
#include "mca/model/machine_overrides.h"
#include "mca/model/processor_model.h"
#include "mca/target/llvm_tables.h"
#include "mca/target/nearest_name.h"
#include "mca/target/target.h"
#include "models/table_owners.h"

namespace mca {
namespace {

using SharedTarget = std::shared_ptr<const Target>;

// A model serves all modes of its instruction set, such as i686 for x86_64.
bool Serves(const ProcessorModel& model, const Target& target) {
  return IsSameInstructionSet(llvm::Triple(std::string(model.triple)),
                              target.triple());
}

// The CPU whose table LLVM uses for `name`, if that is another core.
std::string_view LenderOf(std::string_view name, const Target& target) {
  const llvm::MCSchedModel* table = target.TableOf(name);
  for (const TableOwner& owner : kTableOwners) {
    if (target.TableOf(owner.cpu) != table) continue;
    const bool is_own = name == owner.cpu ||
                        llvm::is_contained(llvm::split(owner.same_core, ' '),
                                           llvm::StringRef(name));
    return is_own ? "" : owner.cpu;
  }
  return "";
}

absl::StatusOr<SharedTarget> FindTarget(
    const CpuOptions& options, std::string_view name,
    std::span<const ProcessorModel> models) {
  std::vector<std::string_view> triples = {options.triple};
  const bool is_given = !options.triple.empty() || !options.arch.empty();
  if (!is_given) {
    triples.insert(triples.end(), KnownTriples().begin(), KnownTriples().end());
  }
  std::vector<std::string_view> names;
  for (const std::string_view triple : triples) {
    absl::StatusOr<SharedTarget> target = Target::Create(triple, options.arch);
    if (!target.ok() || FindModel(name, **target, models) != nullptr ||
        ((*target)->HasCpu(name) && (is_given || FitsMode(name, **target)))) {
      return target;
    }
    for (const std::string_view cpu : CpuNames(**target, models))
      names.push_back(cpu);
  }
  if (is_given && options.name.empty()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the host's CPU (%s) is not one for the target '%s': name a CPU with "
        "-mcpu (-mcpu=help lists them)",
        name, options.arch.empty() ? options.triple : options.arch));
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "unknown CPU '%s'%s%s", name, is_given ? " for this target" : "",
      SuggestNearest(name, names)));
}

}  // namespace

const ProcessorModel* FindModel(std::string_view name, const Target& target,
                                std::span<const ProcessorModel> models) {
  for (const ProcessorModel& model : models) {
    if (model.name == name && Serves(model, target)) return &model;
  }
  return nullptr;
}

absl::Status DropUnknownFeatures(std::string& features, const Target& target) {
  if (features.empty()) return absl::OkStatus();
  const std::vector<std::string_view> known = target.FeatureNames();
  std::vector<llvm::StringRef> kept;
  absl::Status status;
  for (const llvm::StringRef feature : llvm::split(features, ',')) {
    const std::string_view name = feature.substr(1);
    if (llvm::is_contained(known, name)) {
      kept.push_back(feature);
    } else if (!name.empty()) {
      status.Update(absl::InvalidArgumentError(absl::StrFormat(
          "unknown feature '%s'%s", name, SuggestNearest(name, known))));
    }
  }
  features = llvm::join(kept, ",");
  return status;
}

bool FitsMode(std::string_view name, const Target& target) {
  return MakeInstructionSet(target)->FitsMode(name);
}

std::string SourceOf(std::string_view name, const Target& target,
                     std::span<const ProcessorModel> models) {
  if (const ProcessorModel* model = FindModel(name, target, models))
    return std::string(model->source);
  const llvm::MCSchedModel* table = target.TableOf(name);
  if (table == nullptr || !table->hasInstrSchedModel()) return "";
  const std::string_view lender = LenderOf(name, target);
  return lender.empty() ? "llvm" : "borrowed:" + std::string(lender);
}

std::vector<std::string_view> CpuNames(const Target& target,
                                       std::span<const ProcessorModel> models) {
  std::vector<std::string_view> names = target.CpuNames();
  for (const ProcessorModel& model : models) {
    if (Serves(model, target) && !target.HasCpu(model.name))
      names.push_back(model.name);
  }
  std::ranges::sort(names);
  return names;
}

absl::StatusOr<Cpu> FindCpu(const CpuOptions& options,
                            std::span<const ProcessorModel> models) {
  std::string_view name = options.name;
  if (name.empty() || name == "native") name = llvm::sys::getHostCPUName();
  absl::StatusOr<SharedTarget> target = FindTarget(options, name, models);
  if (!target.ok()) return target.status();
  std::string features = options.features;
  absl::Status unknown = DropUnknownFeatures(features, **target);
  if (options.rejects_unknown_features && !unknown.ok()) return unknown;
  Cpu cpu = {.target = *std::move(target),
             .has_special_behaviour = options.has_special_behaviour,
             .warning = std::string(unknown.message())};
  cpu.isa = MakeInstructionSet(*cpu.target);
  if (const ProcessorModel* model = FindModel(name, *cpu.target, models)) {
    cpu.model = *model;
    const bool has_both = !model->features.empty() && !features.empty();
    cpu.subtarget = cpu.target->MakeSubtarget(
        model->base,
        std::string(model->features) + (has_both ? "," : "") + features);
  } else {
    cpu.subtarget = cpu.target->MakeSubtarget(name, features);
    if (!cpu.subtarget->getSchedModel().hasInstrSchedModel()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "LLVM has no scheduling table for the CPU '%s'", name));
    }
    cpu.model =
        ImportModel(*cpu.subtarget, cpu.target->registers(), cpu.storage);
    if (options.keeps_alias)
      cpu.model.name = cpu.storage.Keep(std::string(name));
    cpu.model.rules = options.rules;
    cpu.model.source = cpu.storage.Keep(SourceOf(name, *cpu.target, {}));
  }
  absl::Status status = ApplyOverrides(options.overrides, cpu.model);
  if (!status.ok()) return status;
  return cpu;
}

}  // namespace mca
