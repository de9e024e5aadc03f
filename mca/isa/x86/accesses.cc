#include "mca/isa/x86/accesses.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/x86/opcode.h"
#include "mca/isa/x86/semantics.h"
#include "mca/isa/x86/traits.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/traits.h"

namespace mca {
namespace {

using Kind = X86Access::Kind;
using Stack = X86Opcode::Stack;

// LLVM marks these as loads or stores to keep them in order.
constexpr llvm::StringRef kMoveNoData =
    "?FENCE PAUSE SERIALIZE INT INT3 INTO TRAP UD1* CLUI STUI WB* INVD XABORT "
    "XBEGIN* XEND X{RES,SUS}LDTRK XSETBV XGETBV RD{FS,GS}BASE* WR{FS,GS}BASE* "
    "RDPID* RDSSP* INCSSP* RDPKRU* WRPKRU* PTWRITE*r *MONITOR* *MWAIT* TPAUSE "
    "*EMMS VZERO* TILERELEASE TILEZERO *MSR* LOADIWKEY SENDUIPI TESTUI "
    "LWP*rri ?LWPCB* V{GATHER,SCATTER}PF*";
// These name a line of the cache, and change nothing in it.
constexpr llvm::StringRef kHints = "PREFETCH* CLFLUSH* CLWB CLDEMOTE";
// Masked and non-temporal stores among them: no vector instruction both reads
// and writes its operand.
constexpr llvm::StringRef kOnlyStore =
    "VMASKMOVP*mr VPMASKMOV*mr MOVNT*mr MOVNTS[SD] MMX_MOVNTQmr MOVDIRI* "
    "STMXCSR VSTMXCSR VEXTRACT*Zmri FXSAVE* XSAVE*";
constexpr llvm::StringRef kOnlyLoad =
    "LDMXCSR VLDMXCSR ANDN*rm_NF FXRSTOR* XRSTOR*";

constexpr std::pair<llvm::StringRef, uint16_t> kUnprintedSizes[] = {
    {"FXSAVE* FXRSTOR*", 512},
    {"FSAVEm FRSTORm", 108},
    {"FSTENVm FLDENVm", 28},
    {"LDTILECFG* STTILECFG*", 64}};

uint16_t SizeIn(llvm::StringRef intel) {
  const llvm::StringRef before = intel.split(" ptr").first;
  return llvm::StringSwitch<uint16_t>(
             before.substr(before.find_last_of(" \t") + 1))
      .Case("byte", 1)
      .Case("word", 2)
      .Case("dword", 4)
      .Case("qword", 8)
      .Case("tbyte", 10)
      .Case("xmmword", 16)
      .Case("ymmword", 32)
      .Case("zmmword", 64)
      .Default(0);
}

bool IsForImmediate(const Reading& reading, const X86Opcode& opcode) {
  if (!opcode.has_immediate) return false;
  if (opcode.address < 0) return true;
  if (reading.inst().getOperand(opcode.address + 3).isExpr()) return false;
  return reading.inst().getOperands().back().isExpr() ||
         reading.source().reference.ends_instruction;
}

// Each segment counts as a place of its own.
uint64_t StartOf(RegisterId segment, const Reading& reading) {
  const bool is_flat = segment == 0 || (reading.NameOf(segment) != "FS" &&
                                        reading.NameOf(segment) != "GS");
  return is_flat ? 0 : Mix(0, segment);
}

LinearValue ReadAddress(const X86Opcode& opcode, Reading& reading) {
  const unsigned first = opcode.address;
  const MachineInstruction& source = reading.source();
  const bool is_number =
      reading.inst().getOperand(first + 3).isImm() &&
      (!reading.has_reference() || IsForImmediate(reading, opcode));
  LinearValue address = {
      .base = reading.Register(first),
      .index = reading.Register(first + 2),
      .scale = static_cast<int32_t>(reading.Number(first + 1)),
      .offset =
          is_number ? reading.Number(first + 3) : reading.Constant(first + 3)};
  if (reading.NameOf(address.index).ends_with("IZ")) address.index = 0;
  const llvm::MCRegisterInfo& registers = reading.target().registers();
  const bool is_pc_relative =
      address.base != 0 && address.base == registers.getProgramCounter();
  if (is_pc_relative) address.base = 0;
  // With rbp or r13 as the base, even an offset of 0 is encoded.
  const bool is_displaced =
      !is_number || address.offset != 0 ||
      (address.base != 0 && registers.getEncodingValue(address.base) % 8 == 5);
  if (is_pc_relative && is_number) {
    const Location next = source.location + source.placement.size;
    // An offset of 0 is waiting for the linker, and could be anything.
    address.offset = address.offset != 0 ? address.offset + next : Mix(1, next);
  }
  address.offset += StartOf(reading.Register(first + 4), reading);

  Traits& traits = reading.semantics().traits;
  if (address.index != 0) {
    traits |=
        trait::kIndexed | (address.scale > 1 ? trait::kScaledIndex : 0) |
        (address.base != 0 && is_displaced ? x86_trait::kThreePartAddress : 0);
  }
  traits |=
      (is_displaced ? trait::kDisplaced : 0) |
      (is_displaced && opcode.has_immediate ? x86_trait::kTwoConstants : 0) |
      (is_pc_relative ? trait::kPcRelative : 0);
  return address;
}

void ReadOperand(const X86Access& access, const X86Opcode& opcode,
                 Reading& reading) {
  Instruction& instruction = reading.instruction();
  Semantics& semantics = reading.semantics();
  const LinearValue address = semantics.update = ReadAddress(opcode, reading);
  if (opcode.mnemonic.starts_with("NOOP")) instruction.reads.clear();
  if (!opcode.touches_memory) return;
  // The extent of a gather or a scatter is unknown.
  const MemoryAccess extent = {
      address, reading.NameOf(address.index).contains("MM") ? uint16_t{0}
                                                            : access.bytes};
  semantics.traits |= trait::kAccessesMemory;
  instruction.may_load = access.loads;
  instruction.may_store = access.stores;
  if (access.loads && opcode.stack != Stack::kPop) semantics.load = extent;
  if (access.stores && opcode.stack != Stack::kPush) semantics.store = extent;
  const unsigned first_input = opcode.address - reading.desc().getNumDefs();
  for (RegisterRead& read : instruction.reads) {
    read.is_address = read.operand - first_input < 5;
  }
}

// The direction flag is taken to be clear, as compilers keep it.
void ReadString(const X86Access& access, Reading& reading) {
  Instruction& instruction = reading.instruction();
  instruction.may_load = access.loads;
  instruction.may_store = access.stores;
  if ((reading.inst().getFlags() & kX86RepeatPrefixes) != 0) return;
  // The operands are rdi, where there is one, and then rsi and its segment.
  const unsigned count = reading.inst().getNumOperands();
  for (unsigned i = 0; i < std::max(count - 1, 1U); ++i) {
    const RegisterId reg = reading.Register(i);
    Semantics& semantics = reading.semantics();
    (i == 0 && access.stores ? semantics.store : semantics.load) = {
        {.base = reg}, access.bytes};
    for (RegisterRead& read : instruction.reads)
      read.is_address |=
          reading.target().registers().regsOverlap(read.reg, reg);
    if (semantics.updated == 0)
      reading.WriteBack({.base = reg, .offset = access.bytes});
  }
  // LLVM has them write the pointers' lower halves.
  for (RegisterWrite& write : instruction.writes) {
    write.clears_super_registers |= reading.NameOf(write.reg).ends_with("I");
  }
}

}  // namespace

X86Access X86AccessOf(const Reading& reading, const X86Opcode& opcode,
                      absl::FunctionRef<std::string()> intel) {
  const llvm::StringRef name = reading.name();
  const llvm::MCInstrDesc& desc = reading.desc();
  X86Access access = {.loads = desc.mayLoad(), .stores = desc.mayStore()};
  if (opcode.address >= 0) {
    access.kind = Kind::kOperand;
    if (!opcode.touches_memory) return access;
    access.bytes = SizeIn(intel());
    if (access.bytes == 0)
      access.bytes = LookUp(name, kUnprintedSizes).value_or(0);
    if (access.loads != access.stores) return access;
    const bool is_hint = MatchesAny(name, kHints);
    const bool only_stores = MatchesAny(name, kOnlyStore);
    access.loads = !only_stores;
    access.stores = !is_hint && !MatchesAny(name, kOnlyLoad);
    access.moves_no_data = is_hint || name.contains("PF");
    if (name.starts_with("MOVDIR64B") || name.starts_with("ENQCMD"))
      access.bytes = 0;
    return access;
  }
  if (reading.FirstMemoryOperand() >= 0 && opcode.mnemonic == "MOV") {
    access.kind = Kind::kAbsolute;
    access.bytes = opcode.width / 8;
  } else if (reading.FirstMemoryOperand() >= 0 &&
             MatchesAny(name, "{MOVS,CMPS,SCAS,LODS,STOS}[BWLQ]")) {
    access = {.kind = Kind::kString,
              .loads = !name.starts_with("STOS"),
              .stores = name.starts_with("STOS") || name.starts_with("MOVS"),
              .bytes = SizeIn(intel())};
  } else if (name.contains("MASKMOV")) {
    access.kind = Kind::kAtRdi;
    access.bytes = name.starts_with("MMX") ? 8 : 16;
  } else if (opcode.stack == Stack::kNo && (access.loads || access.stores)) {
    access.moves_no_data = MatchesAny(name, kMoveNoData);
  }
  return access;
}

void ReadX86Access(const X86Access& access, const X86Opcode& opcode,
                   Reading& reading) {
  if (access.kind == Kind::kOperand) ReadOperand(access, opcode, reading);
  if (access.kind == Kind::kString) ReadString(access, reading);
  if (access.kind == Kind::kAbsolute) {
    reading.Access(
        access.loads ? Direction::kLoad : Direction::kStore,
        {.offset = reading.Constant(0) + StartOf(reading.Register(1), reading)},
        access.bytes);
    reading.semantics().traits |= trait::kDisplaced;
  }
  if (access.kind == Kind::kAtRdi) {
    reading.Access(Direction::kStore,
                   {.base = reading.desc().implicit_uses().front()},
                   access.bytes);
  }
}

uint64_t X86Immediate(const Reading& reading, const X86Opcode& opcode) {
  return IsForImmediate(reading, opcode) ? reading.Constant(reading.last())
                                         : reading.Number(reading.last());
}

}  // namespace mca
