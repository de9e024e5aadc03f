#include "mca/cpu_catalog.h"

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/cpu_options.h"
#include "mca/isa/registry.h"
#include "mca/model/builtin_models.h"
#include "mca/model/processor_model.h"
#include "mca/target/target.h"

namespace mca {

std::span<const ProcessorModel> ModelsFor(const CpuOptions& options) {
  return options.uses_builtin_models ? BuiltinModels()
                                     : std::span<const ProcessorModel>();
}

absl::StatusOr<TargetChoices> ListChoices(const CpuOptions& options) {
  const auto target = Target::Create(options.triple, options.arch);
  if (!target.ok()) return target.status();
  return TargetChoices{.cpus = CpuNames(**target, ModelsFor(options)),
                       .features = (*target)->FeatureNames()};
}

absl::StatusOr<std::vector<ListedCpu>> ListCpus(const CpuOptions& options) {
  std::vector<std::string_view> triples = {options.triple};
  if (options.triple.empty() && options.arch.empty()) {
    triples.assign(KnownTriples().begin(), KnownTriples().end());
  }
  std::vector<ListedCpu> cpus;
  for (const std::string_view triple : triples) {
    const auto target = Target::Create(triple, options.arch);
    if (!target.ok()) return target.status();
    const auto isa = MakeInstructionSet(**target);
    for (const std::string_view name : CpuNames(**target, ModelsFor(options))) {
      std::string source = SourceOf(name, **target, ModelsFor(options));
      if (source.empty() || !isa->FitsMode(name)) continue;
      cpus.push_back({(*target)->triple().getArchName().str(),
                      std::string(name), std::move(source)});
    }
  }
  return cpus;
}

}  // namespace mca
