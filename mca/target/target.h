#ifndef MCA_TARGET_TARGET_H_
#define MCA_TARGET_TARGET_H_

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/model/registers.h"

namespace mca {

// A triple for each instruction set and mode that has CPUs with a model.
std::span<const std::string_view> KnownTriples();

// Whether the two differ at most in their mode, as i686 and x86_64 do.
bool IsSameInstructionSet(const llvm::Triple& a, const llvm::Triple& b);

bool HasFeature(const llvm::MCSubtargetInfo& subtarget, llvm::StringRef name);

// The owner of LLVM's description of one instruction set. It does not change
// once made, so threads can share it.
class Target : public RegisterHierarchy {
 public:
  // An empty `triple` is the host's. `arch`, if given, replaces its first part.
  static absl::StatusOr<std::shared_ptr<const Target>> Create(
      std::string_view triple, std::string_view arch = "");

  const llvm::Target& llvm_target() const { return llvm_target_; }
  const llvm::Triple& triple() const { return triple_; }
  const llvm::MCTargetOptions& options() const { return options_; }
  const llvm::MCRegisterInfo& registers() const { return *registers_; }
  const llvm::MCAsmInfo& syntax() const { return *syntax_; }
  const llvm::MCInstrInfo& opcodes() const { return *opcodes_; }
  const llvm::MCInstrAnalysis& analysis() const { return *analysis_; }

  // LLVM's CPUs, whether or not they have a scheduling table.
  std::vector<std::string_view> CpuNames() const;
  std::vector<std::string_view> FeatureNames() const;
  bool HasCpu(std::string_view name) const { return TableOf(name) != nullptr; }
  // Null for an unknown CPU. CPUs that share a table have the same.
  const llvm::MCSchedModel* TableOf(std::string_view cpu) const;
  // `cpu` is empty or known.
  std::unique_ptr<llvm::MCSubtargetInfo> MakeSubtarget(
      std::string_view cpu, std::string_view features) const;

  // Each is 0 if the target has none of this name.
  RegisterId FindRegister(std::string_view name) const;
  unsigned FindOpcode(std::string_view name) const;

  int size() const override;
  std::vector<RegisterId> SubRegisters(RegisterId reg) const override;
  std::vector<RegisterId> SuperRegisters(RegisterId reg) const override;
  bool IsArtificial(RegisterId reg) const override;

 private:
  Target(const llvm::Target& llvm_target, llvm::Triple triple);

  const llvm::Target& llvm_target_;
  llvm::Triple triple_;
  llvm::MCTargetOptions options_;
  std::unique_ptr<llvm::MCRegisterInfo> registers_;
  std::unique_ptr<llvm::MCAsmInfo> syntax_;
  std::unique_ptr<llvm::MCInstrInfo> opcodes_;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis_;
  std::unique_ptr<llvm::MCSubtargetInfo> generic_subtarget_;
};

}  // namespace mca

#endif  // MCA_TARGET_TARGET_H_
