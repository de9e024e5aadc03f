// What is worked out from opcodes' names, printed text or LLVM's private flags,
// checked over every opcode.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/interpreter.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/registry.h"
#include "mca/isa/x86/opcode.h"
#include "mca/isa/x86/x87.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/target/mc_context.h"
#include "mca/target/target.h"

namespace mca {
namespace {

class AllOpcodes {
 public:
  AllOpcodes(const char* triple, const char* cpu)
      : target_(Target::Create(triple).value()),
        isa_(MakeInstructionSet(*target_)),
        subtarget_(target_->MakeSubtarget(cpu, "")),
        interpreter_(*isa_, *subtarget_) {}

  const Target& target() const { return *target_; }
  const InstructionSet& isa() const { return *isa_; }
  const llvm::MCSubtargetInfo& subtarget() const { return *subtarget_; }
  Interpreter& interpreter() { return interpreter_; }

  // One instruction for each opcode that is no pseudo-instruction.
  void ForEach(
      absl::FunctionRef<void(llvm::StringRef, const MachineInstruction&)> visit)
      const {
    for (unsigned opcode = 0; opcode < target_->opcodes().getNumOpcodes();
         ++opcode) {
      if (!target_->opcodes().get(opcode).isPseudo())
        visit(target_->opcodes().getName(opcode), Make(opcode));
    }
  }

 private:
  MachineInstruction Make(unsigned opcode) const {
    const llvm::MCInstrDesc& desc = target_->opcodes().get(opcode);
    MachineInstruction result;
    result.inst.setOpcode(opcode);
    for (const llvm::MCOperandInfo& operand : desc.operands()) {
      const int kind = target_->opcodes().getOpRegClassID(
          operand,
          subtarget_->getHwMode(llvm::MCSubtargetInfo::HwMode_RegInfo));
      const bool is_address =
          operand.OperandType == llvm::MCOI::OPERAND_MEMORY ||
          target_->opcodes().getName(opcode).starts_with("LEA");
      result.inst.addOperand(
          kind >= 0 ? llvm::MCOperand::createReg(RegisterOf(kind, is_address))
                    : llvm::MCOperand::createImm(1));
    }
    return result;
  }

  // Not the first, which is often special. An address has no segment.
  RegisterId RegisterOf(int kind, bool is_address) const {
    const llvm::MCRegisterClass& all = target_->registers().getRegClass(kind);
    if (is_address && llvm::StringRef(target_->registers().getRegClassName(
                          &all)) == "SEGMENT_REG")
      return 0;
    return all.getRegister(std::min(1U, all.getNumRegs() - 1));
  }

  std::shared_ptr<const Target> target_;
  std::unique_ptr<const InstructionSet> isa_;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget_;
  Interpreter interpreter_;
};

struct Exceptions {
  const char* triple;
  const char* cpu;
  // Their reports get the note "unknown address".
  llvm::StringRef unknown;
  // Only LLVM's code generator makes these.
  llvm::StringRef internal;
  uint64_t form_flags = 0;  // Or else these are clear in them.
};

constexpr Exceptions kExceptions[] = {
    {"x86_64", "znver5",
     // Gathers, scatters and tiles; state of any size; pairs and tables.
     "VGATHER[DQ]* VPGATHER* VSCATTER[DQ]* VPSCATTER* TILELOAD* TILESTORE* "
     "XSAVE* XRSTOR* AES*KL MOVDIR64B* ENQCMD* POP2* PUSH2* POPA* PUSHA* XLAT "
     // For the system.
     "FARJMP* L[DEFGS]S*rm [LS][GI]DT*m SAVEPREVSSP SETSSBSY",
     "REP_*", 127},
    {"aarch64", "neoverse-v2",
     // Gathers and scatters; copies and fills of any length; matrix tiles.
     "GLD* SST* *NT1*_ZZR_* CPY* SET[EGMP]* MOPS* *MXIPXX* ??R_ZA GCS* STZGM",
     ""},
    {"armv7a", "cortex-a57",
     // Coprocessors; MVE's gathers, scatters and interleaving; lazy state.
     "LDC* STC* t2LDC* t2STC* MVE_*_rq* MVE_*_qi* MVE_V{LD,ST}[24]* VLLDM* "
     "VLSTM*",
     "V??MQIA *Pseudo*"},
    {"riscv64", "sifive-p670",
     // Strided and indexed vectors; lists of registers; lines; vendors'.
     "V[LS][OU]X* V[LS]SE[0-9]* V[LS]SSEG* *CM_P* CBO_ZERO *SSP[OU]* NDS_* "
     "SF_* QC_*WM* QC_C_MI*",
     "Insn*"},
    {"powerpc64le", "pwr10",
     // Lines of the cache, and hashes of return addresses.
     "DCBZ* CP_* HASH*", "ATOMIC_* Decrease* FENCE Pseudo* RESTORE_* SPILL_*"},
    {"s390x", "z15",
     // Strings and other operands whose length is in a register.
     "CKSM CLCL* CLST CMPSC CU[0-9ST]* CUU* MVC[DIKLOPRS]* MVPG MVST SRST* TR* "
     "K[DIL][MS]* KM* PCC PPNO "
     "PRNO SORTL DFLTCC NNPA CFC UPT PLO CSST "
     // Decimals.
     "AP CP DP MP SP TP ZAP SRP ED EDMK MVO PACK PK? UNPK* C[DX][PZ]T "
     "C[PZ][DX]T "
     // Gathers, scatters and pairs of addresses.
     "VGE? VSCE? CAL* LMD LPD* "
     // For the system.
     "CSP* ECTG *BEAR L?CTL LCTL* *GSC LPP LPSW* LURA* ?SCH PFCR PG* PTFF Q* "
     "SCHM SCK* SIE SP[TX] SSM STAP "
     "STCKC STCPS STCRW STCT* STFL* STIDP ST?SM STP[TX] STRAG STSCH STSI "
     "STUR? TB TBEGIN* TPI",
     ""},
    {"mips64el", "i6400",
     // The compact encodings' lists of registers and constants.
     "[LS]WM* LwRxPc* Restore* Save*", ""}};

TEST(AllOpcodesTest, EachAccessHasAnAddressAndASizeOrIsListed) {
  for (const Exceptions& exceptions : kExceptions) {
    AllOpcodes all(exceptions.triple, exceptions.cpu);
    std::string unlisted;
    std::string needless;
    std::string reversed;
    int known = 0;
    all.ForEach([&](llvm::StringRef name, const MachineInstruction& source) {
      const uint64_t flags = all.isa().DescOf(source.inst).TSFlags;
      if (MatchesAny(name, exceptions.internal) ||
          (exceptions.form_flags != 0 && (flags & exceptions.form_flags) == 0))
        return;
      const Instruction instruction = all.interpreter().Interpret(source);
      const bool is_listed = MatchesAny(name, exceptions.unknown);
      const bool is_known = instruction.semantics.load.is_known() ||
                            instruction.semantics.store.is_known();
      if (instruction.has_unknown_address && !is_listed)
        unlisted += " " + name.str();
      if (!instruction.has_unknown_address && is_known && is_listed)
        needless += " " + name.str();
      known += is_known ? 1 : 0;
      // LLVM's flags are missing for many opcodes, but not the wrong way round.
      const llvm::MCInstrDesc& desc = all.isa().DescOf(source.inst);
      if (is_known && desc.mayLoad() != desc.mayStore() &&
          !(desc.mayLoad() ? instruction.semantics.load
                           : instruction.semantics.store)
               .is_known())
        reversed += " " + name.str();
    });
    EXPECT_EQ(unlisted, "") << exceptions.triple;
    EXPECT_EQ(needless, "") << exceptions.triple;
    EXPECT_EQ(reversed, "") << exceptions.triple;
    EXPECT_GT(known, 100) << exceptions.triple;
  }
}

TEST(AllOpcodesTest, EachX87InstructionWithARegisterOrAnOperandMovesTheStack) {
  AllOpcodes all("x86_64", "znver5");
  std::string missing;
  all.ForEach([&](llvm::StringRef name, const MachineInstruction& source) {
    const bool sets_status =
        llvm::is_contained(all.isa().DescOf(source.inst).implicit_defs(),
                           all.target().FindRegister("FPSW"));
    if (sets_status && !X87EffectOf(name) && !name.contains("_Fp"))
      missing += " " + name.str();
  });
  // These only control the unit.
  EXPECT_EQ(missing,
            " FLDCW16m FLDENVm FNCLEX FNINIT FNOP FNSTCW16m FNSTSW16r FNSTSWm "
            "FRSTORm FSAVEm "
            "FSTENVm FXRSTOR FXRSTOR64 WAIT");
}

// With registers that need no prefix of their own, the encoder must put as many
// bytes before the opcode as the flags say.
TEST(AllOpcodesTest, X86PrefixesAreThoseOfTheEncoder) {
  AllOpcodes all("x86_64", "znver5");
  McContext context(all.target(), all.subtarget());
  const std::unique_ptr<llvm::MCCodeEmitter> emitter(
      all.target().llvm_target().createMCCodeEmitter(all.target().opcodes(),
                                                     context.get()));
  std::string wrong;
  int checked = 0;
  all.ForEach([&](llvm::StringRef name, const MachineInstruction& source) {
    const llvm::MCInstrDesc& desc = all.isa().DescOf(source.inst);
    const X86Opcode opcode = X86Opcode::Parse(name, desc);
    // A form of 0 has no encoding. The others have an address size or a prefix
    // of their own, or are 3DNow!, whose opcode byte comes last.
    if ((desc.TSFlags & 127) == 0 || (desc.TSFlags >> 9 & 3) != 0 ||
        MatchesAny(name,
                   "*_PREFIX EH_* TAILJMP* LOCK_* LCMPXCHG* LXADD* POPP64r "
                   "PUSHP64r MONTMUL XCRYPT* XSHA* PF* PI2F* PAVGUSB* PMULHRW* "
                   "PSWAPD*"))
      return;
    llvm::SmallString<16> bytes;
    llvm::SmallVector<llvm::MCFixup, 2> fixups;
    emitter->encodeInstruction(source.inst, bytes, fixups, all.subtarget());
    const size_t first = bytes.str().find_first_not_of("\x66\xf2\xf3\x48");
    const auto byte = [&](size_t at) {
      return static_cast<uint8_t>(bytes[at]);
    };
    size_t count = first;
    if (byte(first) == 0x0f)
      count += byte(first + 1) == 0x38 || byte(first + 1) == 0x3a ? 2 : 1;
    if (opcode.encoding != X86Opcode::Encoding::kLegacy) {
      count = byte(0) == 0x62                      ? 4
              : byte(0) == 0xc5                    ? 2
              : byte(0) == 0xc4 || byte(0) == 0x8f ? 3
                                                   : 99;
    }
    ++checked;
    if (count != opcode.prefix_bytes) wrong += " " + name.str();
  });
  EXPECT_GT(checked, 15000);
  EXPECT_EQ(wrong, "");
}

TEST(AllOpcodesTest, GpuCountersFollowTheKindsInTheNames) {
  // The vector memory counter is bit 0, exports 1, and scalar or shared
  // memory 2.
  constexpr std::pair<llvm::StringRef, uint8_t> kKinds[] = {
      {"DS_READ* DS_WRITE* S_LOAD_* S_BUFFER_LOAD_*", 4},
      {"FLAT_* GLOBAL_* SCRATCH_*", 5},
      {"BUFFER_LOAD_* TBUFFER_* IMAGE_*", 1},
      {"EXP_*", 2},
      {"V_* S_ADD* S_MOV*", 0}};
  AllOpcodes all("amdgcn", "gfx900");
  std::string wrong;
  int checked = 0;
  all.ForEach([&](llvm::StringRef name, const MachineInstruction& source) {
    const std::optional<uint8_t> expected = LookUp(name, kKinds);
    if (!expected || name.ends_with("_gfx12")) return;  // Not modelled.
    Instruction instruction;
    all.isa().Refine(source.inst, all.subtarget(), instruction);
    ++checked;
    if (instruction.wait_counters.raised != *expected)
      wrong += " " + name.str();
  });
  EXPECT_GT(checked, 10000);
  EXPECT_EQ(wrong, "");
}

}  // namespace

}  // namespace mca
