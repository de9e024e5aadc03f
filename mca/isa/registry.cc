#include "mca/isa/registry.h"

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/aarch64/aarch64.h"
#include "mca/isa/amdgpu/amdgpu.h"
#include "mca/isa/arm/arm.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/mips/mips.h"
#include "mca/isa/powerpc/powerpc.h"
#include "mca/isa/riscv/riscv.h"
#include "mca/isa/systemz/systemz.h"
#include "mca/isa/x86/x86.h"
#include "mca/target/target.h"

namespace mca {
namespace {

// LLVM crashes on printing much of what it decodes there.
class Lanai : public InstructionSet {
 public:
  using InstructionSet::InstructionSet;

  std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& /*subtarget*/) const override {
    llvm::reportFatalUsageError("Lanai is read only as assembly");
  }
};

bool ContainsAny(llvm::StringRef text,
                 std::initializer_list<llvm::StringRef> words) {
  return llvm::any_of(
      words, [&](llvm::StringRef word) { return text.contains(word); });
}

}  // namespace

std::unique_ptr<const InstructionSet> MakeInstructionSet(const Target& target) {
  const llvm::Triple& triple = target.triple();
  if (triple.isX86()) return MakeX86(target);
  if (triple.isAArch64()) return MakeAArch64(target);
  if (triple.isARM() || triple.isThumb()) return MakeArm(target);
  if (triple.isRISCV()) return MakeRiscv(target);
  if (triple.isPPC()) return MakePowerPc(target);
  if (triple.isSystemZ()) return MakeSystemZ(target);
  if (triple.isMIPS()) return MakeMips(target);
  if (triple.isAMDGCN()) return MakeAmdgpu(target);
  if (triple.getArch() == llvm::Triple::lanai)
    return std::make_unique<Lanai>(target);
  return std::make_unique<InstructionSet>(target);
}

FileTarget TargetOfObject(const llvm::Triple& triple,
                          absl::FunctionRef<std::string()> features) {
  FileTarget target = {
      .triple = triple.isAMDGCN() ? triple.str() : triple.getArchName().str(),
      .format = triple.getObjectFormat(),
      .is_certain = true};
  // Extensions of RISC-V, and releases of MIPS, reuse each other's encodings.
  if (triple.isRISCV()) target.features = features();
  if (triple.isMIPS()) target.features = "-mips32r6,-mips64r6," + features();
  return target;
}

std::string_view DeclaredArchitecture(llvm::StringRef head) {
  if (ContainsAny(head, {"arch, \"rv64", "5, \"rv64"})) return "riscv64";
  if (ContainsAny(head, {"arch, \"rv32", "5, \"rv32"})) return "riscv32";
  if (head.contains(".eabi_attribute")) return "arm";
  if (ContainsAny(head, {".arch armv8-a", ".arch armv9"})) return "aarch64";
  // As in "elf64-littleaarch64" or "mach-o arm64".
  return llvm::StringSwitch<std::string_view>(
             head.split("file format ").second.split('\n').first.trim())
      .EndsWith("elf32-littleriscv", "riscv32")
      .EndsWith("riscv", "riscv64")
      .EndsWith("x86-64", "x86_64")
      .EndsWith("i386", "i386")
      .EndsWith("aarch64", "aarch64")
      .EndsWith("arm64", "aarch64")
      .EndsWith("littlearm", "arm")
      .EndsWith("elf64-powerpcle", "powerpc64le")
      .EndsWith("elf64-powerpc", "powerpc64")
      .EndsWith("elf32-powerpc", "powerpc")
      .EndsWith("elf64-s390", "s390x")
      .EndsWith("elf32-tradlittlemips", "mipsel")
      .EndsWith("elf32-tradbigmips", "mips")
      .EndsWith("elf64-tradlittlemips", "mips64el")
      .EndsWith("elf64-tradbigmips", "mips64")
      .Default("");
}

std::string_view GuessArchitecture(llvm::StringRef text) {
  if (ContainsAny(text, {"%rax", "%rdi", "%rsp", "rax,", "[rdi", "[rsp"})) {
    return "x86_64";
  }
  if (ContainsAny(text, {"x0, ", "w0, ", "x1, ", "[x0", "[x1", "v0.4s"})) {
    return "aarch64";
  }
  return ContainsAny(text, {"a0,", "a1,", "(a0)", "(sp)"}) ? "riscv64" : "";
}

}  // namespace mca
