#include "mca/target/target.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/model/registers.h"
#include "mca/target/fatal_errors.h"
#include "mca/target/nearest_name.h"

namespace mca {
namespace {

struct Backend {
  std::string_view name;
  void (*announce)();
  std::array<void (*)(), 3> initializers;
  // Names that LLVM takes for a CPU, and that its list leaves out.
  std::span<const llvm::AArch64::Alias> cpu_aliases;
};

#define MCA_BACKEND(Name, ...)                                            \
  Backend {                                                               \
    #Name, LLVMInitialize##Name##TargetInfo,                              \
        {LLVMInitialize##Name##TargetMC, LLVMInitialize##Name##AsmParser, \
         LLVMInitialize##Name##Disassembler},                             \
    {                                                                     \
      __VA_ARGS__                                                         \
    }                                                                     \
  }
constexpr std::array kBackends = {
    MCA_BACKEND(AArch64, llvm::AArch64::CpuAliases),
    MCA_BACKEND(AMDGPU),
    MCA_BACKEND(ARM),
    MCA_BACKEND(Lanai),
    MCA_BACKEND(Mips),
    MCA_BACKEND(PowerPC),
    MCA_BACKEND(RISCV),
    MCA_BACKEND(SystemZ),
    MCA_BACKEND(X86)};
#undef MCA_BACKEND

const Backend& BackendOf(const llvm::Target& target) {
  const std::string_view name = target.getBackendName();
  return *std::ranges::find(kBackends, name == "PPC" ? "PowerPC" : name,
                            &Backend::name);
}

// Only the back end in use is set up, so that the others' pages stay on disk.
absl::StatusOr<const llvm::Target*> FindBackend(std::string_view arch,
                                                llvm::Triple& triple) {
  static std::mutex mutex;
  static std::array<bool, kBackends.size()> is_set_up = {};
  const std::scoped_lock lock(mutex);
  if (llvm::TargetRegistry::targets().empty()) {
    for (const Backend& backend : kBackends) backend.announce();
  }
  std::string error;
  const llvm::Target* target =
      llvm::TargetRegistry::lookupTarget(arch, triple, error);
  if (target == nullptr) {
    const std::string_view name =
        arch.empty() ? std::string_view(triple.getArchName()) : arch;
    return absl::InvalidArgumentError(absl::StrFormat(
        "unknown target '%s'%s%s", name, SuggestNearest(name, KnownTriples()),
        arch.empty() ? ""
                     : " (unlike a compiler, mca takes a CPU only as -mcpu)"));
  }
  const Backend& backend = BackendOf(*target);
  if (!std::exchange(is_set_up[&backend - kBackends.data()], true)) {
    for (const auto initialize : backend.initializers) initialize();
  }
  return target;
}

template <typename Table>
std::vector<std::string_view> KeysOf(const Table& table) {
  std::vector<std::string_view> keys;
  keys.reserve(table.size());
  for (const auto& row : table) keys.emplace_back(row.Key);
  return keys;
}

}  // namespace

bool IsSameInstructionSet(const llvm::Triple& a, const llvm::Triple& b) {
  return a.getArch() == b.getArch() ||
         (!llvm::Triple::getArchTypePrefix(a.getArch()).empty() &&
          llvm::Triple::getArchTypePrefix(a.getArch()) ==
              llvm::Triple::getArchTypePrefix(b.getArch()));
}

bool HasFeature(const llvm::MCSubtargetInfo& subtarget, llvm::StringRef name) {
  const auto features = subtarget.getAllProcessorFeatures();
  const auto* found = std::lower_bound(features.begin(), features.end(), name);
  return found != features.end() && name == found->Key &&
         subtarget.hasFeature(found->Value);
}

std::span<const std::string_view> KnownTriples() {
  static constexpr std::string_view kTriples[] = {
      "x86_64", "aarch64", "riscv64", "riscv32",     "arm",   "thumb",
      "amdgcn", "mips64",  "mips",    "powerpc64le", "s390x", "lanai"};
  return kTriples;
}

absl::StatusOr<std::shared_ptr<const Target>> Target::Create(
    std::string_view triple, std::string_view arch) {
  llvm::Triple parsed(triple.empty() ? llvm::Triple::normalize(
                                           llvm::sys::getDefaultTargetTriple())
                                     : std::string(triple));
  const absl::StatusOr<const llvm::Target*> backend = FindBackend(arch, parsed);
  if (!backend.ok()) return backend.status();
  if (!(*backend)->hasMCAsmParser()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "LLVM has no assembler for the target '%s'", parsed.str()));
  }
  std::shared_ptr<const Target> target;
  absl::Status status = CatchFatalErrors(
      [&] { target.reset(new Target(**backend, std::move(parsed))); });
  if (!status.ok()) return status;
  return target;
}

Target::Target(const llvm::Target& llvm_target, llvm::Triple triple)
    : llvm_target_(llvm_target),
      triple_(std::move(triple)),
      registers_(llvm_target.createMCRegInfo(triple_)),
      syntax_(llvm_target.createMCAsmInfo(*registers_, triple_, options_)),
      opcodes_(llvm_target.createMCInstrInfo()),
      analysis_(llvm_target.createMCInstrAnalysis(opcodes_.get())),
      generic_subtarget_(MakeSubtarget("", "")) {
  if (analysis_ == nullptr) {
    analysis_ = std::make_unique<llvm::MCInstrAnalysis>(opcodes_.get());
  }
}

std::vector<std::string_view> Target::CpuNames() const {
  std::vector<std::string_view> names =
      KeysOf(generic_subtarget_->getAllProcessorDescriptions());
  for (const auto& alias : BackendOf(llvm_target_).cpu_aliases)
    names.push_back(alias.AltName);
  return names;
}

std::vector<std::string_view> Target::FeatureNames() const {
  return KeysOf(generic_subtarget_->getAllProcessorFeatures());
}

const llvm::MCSchedModel* Target::TableOf(std::string_view cpu) const {
  for (const auto& alias : BackendOf(llvm_target_).cpu_aliases) {
    if (cpu == std::string_view(alias.AltName)) cpu = alias.Name;
  }
  const auto cpus = generic_subtarget_->getAllProcessorDescriptions();
  const auto* found = llvm::lower_bound(cpus, llvm::StringRef(cpu));
  return found != cpus.end() && cpu == found->Key ? found->SchedModel : nullptr;
}

std::unique_ptr<llvm::MCSubtargetInfo> Target::MakeSubtarget(
    std::string_view cpu, std::string_view features) const {
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      llvm_target_.createMCSubtargetInfo(triple_, cpu, features));
}

RegisterId Target::FindRegister(std::string_view name) const {
  for (unsigned reg = 1; reg < registers_->getNumRegs(); ++reg) {
    if (name == registers_->getName(reg)) return reg;
  }
  return 0;
}

unsigned Target::FindOpcode(std::string_view name) const {
  for (unsigned opcode = 1; opcode < opcodes_->getNumOpcodes(); ++opcode) {
    if (name == std::string_view(opcodes_->getName(opcode))) return opcode;
  }
  return 0;
}

int Target::size() const { return static_cast<int>(registers_->getNumRegs()); }

std::vector<RegisterId> Target::SubRegisters(RegisterId reg) const {
  const auto parts = registers_->subregs(reg);
  return {parts.begin(), parts.end()};
}

std::vector<RegisterId> Target::SuperRegisters(RegisterId reg) const {
  const auto wholes = registers_->superregs(reg);
  return {wholes.begin(), wholes.end()};
}

bool Target::IsArtificial(RegisterId reg) const {
  return registers_->isArtificial(reg);
}

}  // namespace mca
