#include "mca/isa/x86/semantics.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/x86/accesses.h"
#include "mca/isa/x86/extensions.h"
#include "mca/isa/x86/opcode.h"
#include "mca/isa/x86/traits.h"
#include "mca/isa/x86/x87.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/traits.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using Linear = X86Opcode::Linear;
using Stack = X86Opcode::Stack;
using Fusible = X86Opcode::Fusible;

constexpr unsigned kIntelSyntax = 1;

// By condition code, in pairs of a condition and its opposite: o, b, e, be, s,
// p, l and le.
struct Condition {
  uint8_t flags;
  Traits traits;
  Fusible last_fusible;
};
constexpr Traits kCompound = x86_trait::kCompoundCondition;
constexpr std::array<Condition, 8> kConditions = {{
    {kOverflow, 0, Fusible::kTest},
    {kCarry, 0, Fusible::kArithmetic},
    {kOtherFlags, 0, Fusible::kCount},
    {kCarry | kOtherFlags, kCompound | x86_trait::kReadsCarryAndZero,
     Fusible::kArithmetic},
    {kOtherFlags, 0, Fusible::kTest},
    {kOtherFlags, 0, Fusible::kTest},
    {kOtherFlags | kOverflow, kCompound, Fusible::kCount},
    {kOtherFlags | kOverflow, kCompound, Fusible::kCount},
}};

// One for each Fusible but kNo. No core fuses a memory operand and an
// immediate.
constexpr FusionRule kWithBranch = {
    .fusion = Fusion::kIntoSecond,
    .unless = trait::kAccessesMemory | trait::kHasImmediate};
constexpr std::array kFusions = {kWithBranch, kWithBranch, kWithBranch,
                                 kWithBranch};

// LLVM's features for false dependencies, and the mnemonics that they are
// about.
constexpr std::pair<llvm::StringRef, llvm::StringRef> kFalseDependencies[] = {
    {"false-deps-popcnt", "POPCNT"},     {"false-deps-lzcnt-tzcnt", "LZCNT"},
    {"false-deps-lzcnt-tzcnt", "TZCNT"}, {"false-deps-mullq", "VPMULLQ"},
    {"false-deps-range", "VRANGE"},      {"false-deps-getmant", "VGETMANTS"},
    {"false-deps-mulc", "VFMULC"},       {"false-deps-mulc", "VFCMULC"},
    {"false-deps-perm", "VPERMD"},       {"false-deps-perm", "VPERMQ"},
    {"false-deps-perm", "VPERMP"}};

// Their first input only supplies the lanes above the result.
constexpr llvm::StringRef kKeepUpperLanes[] = {
    "CVTSI2S", "CVTSI642S", "CVTUSI2S", "CVTUSI642S", "CVTSS2SD", "CVTSD2SS",
    "SQRTSS",  "SQRTSD",    "RCPSS",    "RSQRTSS",    "ROUNDSS",  "ROUNDSD"};

struct Known {
  X86Opcode opcode;
  X86Access access;
  std::optional<X87Effect> x87;
  CommonBehaviour behaviour;
  Traits traits = 0;
  bool has_vector_data = false;
  bool is_two_operand = false;
  bool keeps_upper_lanes = false;
  bool writes_only_high_half = false;
  bool is_computed_transfer = false;
};

class X86Semantics : public CachingReader<Known> {
 public:
  X86Semantics(const Target& target, const llvm::MCSubtargetInfo& subtarget)
      : target_(target),
        subtarget_(subtarget),
        registers_(target.registers()),
        is_64_bit_(target.triple().isArch64Bit()),
        flags_(target.FindRegister("EFLAGS")),
        stack_pointer_(target.FindRegister(is_64_bit_ ? "RSP" : "ESP")),
        frame_pointer_(target.FindRegister(is_64_bit_ ? "RBP" : "EBP")),
        fuses_arithmetic_(HasFeature(subtarget, "macrofusion")),
        fuses_comparisons_(fuses_arithmetic_ ||
                           HasFeature(subtarget, "branchfusion")),
        x87_(target) {}

  void BeginRegion() override {
    follows_lock_ = false;
    x87_.BeginRegion();
  }

  std::span<const FusionRule> fusions() const override { return kFusions; }

 private:
  CommonBehaviour Apply(const Known& known, Reading& reading) override {
    const llvm::MCInst& inst = reading.inst();
    const X86Opcode& opcode = known.opcode;
    Instruction& instruction = reading.instruction();
    Semantics& semantics = instruction.semantics;
    semantics.is_copy = opcode.is_copy;
    semantics.has_vector_data = known.has_vector_data;
    semantics.is_two_operand = known.is_two_operand;
    semantics.stalls_predecoder = opcode.has_length_changing_prefix;
    semantics.traits = known.traits;
    CommonBehaviour behaviour = known.behaviour;
    ReadX86Access(known.access, opcode, reading);
    if (known.x87) {
      x87_.Apply(*known.x87, reading);
      if (known.x87->reads_flags) reading.AddRead(flags_);
    }
    // It leaves the lower halves as they are.
    if (opcode.mnemonic == "VZEROUPPER") instruction.writes.clear();
    if (known.writes_only_high_half)
      reading.RemoveWrites(instruction.reads.front().reg);
    if (known.keeps_upper_lanes) MarkUpperLanes(instruction);
    if (known.is_computed_transfer) {
      semantics.jump = {.base = opcode.address >= 0 ? kLoadedValue
                                                    : reading.Register(0)};
    }
    ReadOperands(inst, opcode, semantics);
    ReadFlags(inst, opcode, instruction, behaviour);
    ReadStack(inst, opcode, instruction);
    if (!instruction.writes.empty()) ReadUpdate(opcode, reading);
    if (reading.source().annotations.state != 0)
      ReadOwnAddress(opcode, reading);
    ReadBound(opcode, reading);
    return behaviour;
  }

  llvm::StringRef NameOf(RegisterId reg) const {
    return registers_.getName(reg);
  }

  bool IsVector(RegisterId reg) const {
    const llvm::StringRef name = NameOf(reg);
    return name.contains("MM") || name.starts_with("K") ||
           name.starts_with("FP");
  }

  std::string InIntelSyntax(const llvm::MCInst& inst) {
    if (intel_ == nullptr) {
      intel_.reset(target_.llvm_target().createMCInstPrinter(
          target_.triple(), kIntelSyntax, target_.syntax(), target_.opcodes(),
          registers_));
    }
    std::string text;
    llvm::raw_string_ostream out(text);
    intel_->printInst(&inst, 0, "", subtarget_, out);
    return text;
  }

  Known Learn(const Reading& first) override {
    const llvm::MCInst& inst = first.inst();
    const llvm::MCInstrDesc& desc = first.desc();
    llvm::StringRef name = first.name();
    Known known = {.opcode = X86Opcode::Parse(name, desc)};
    const X86Opcode& opcode = known.opcode;
    known.access =
        X86AccessOf(first, opcode, [&] { return InIntelSyntax(inst); });
    if (llvm::any_of(desc.implicit_defs(),
                     [&](RegisterId reg) { return NameOf(reg) == "FPSW"; })) {
      known.x87 = X87EffectOf(name);
    }
    known.traits =
        (opcode.has_immediate ? trait::kHasImmediate : 0) |
        (opcode.is_masked ? trait::kMasked : 0) |
        (opcode.has_length_changing_prefix ? x86_trait::kLengthChangingPrefix
                                           : 0);
    for (unsigned i = 0; i < inst.getNumOperands(); ++i) {
      known.has_vector_data |= IsVector(RegisterAt(inst, i));
    }
    known.is_two_operand =
        opcode.address == 2 && desc.getNumOperands() == 7 &&
        desc.getOperandConstraint(1, llvm::MCOI::TIED_TO) == 0;
    known.writes_only_high_half =
        llvm::is_contained({"CWD", "CDQ", "CQO"}, name);
    known.is_computed_transfer =
        (desc.isIndirectBranch() || desc.isCall()) &&
        (opcode.address >= 0 || first.Register(0) != 0);
    known.behaviour = BehaviourOf(name, opcode);
    known.behaviour.moves_no_data = known.access.moves_no_data;
    name.consume_front("V");
    known.keeps_upper_lanes = llvm::any_of(
        kKeepUpperLanes,
        [&](llvm::StringRef stem) { return name.starts_with(stem); });
    return known;
  }

  CommonBehaviour BehaviourOf(llvm::StringRef name,
                              const X86Opcode& opcode) const {
    CommonBehaviour behaviour = {.idiom = opcode.idiom};
    for (const llvm::StringRef feature : ExtensionsOf(name, opcode))
      behaviour.is_unsupported |= !HasFeature(subtarget_, feature);
    for (const auto& [feature, mnemonic] : kFalseDependencies) {
      behaviour.has_false_dependency |= opcode.mnemonic.starts_with(mnemonic) &&
                                        HasFeature(subtarget_, feature);
    }
    const bool is_comparison =
        opcode.mnemonic == "CMP" || opcode.mnemonic == "TEST";
    if (opcode.fusible != Fusible::kNo &&
        (is_comparison ? fuses_comparisons_ : fuses_arithmetic_)) {
      behaviour.fuses_first = Bit(static_cast<int>(opcode.fusible) - 1);
    }
    return behaviour;
  }

  static void MarkUpperLanes(Instruction& instruction) {
    auto& reads = instruction.reads;
    if (reads.size() >= 2 && !reads.front().is_address)
      reads.front().is_false = true;
  }

  void ReadOperands(const llvm::MCInst& inst, const X86Opcode& opcode,
                    Semantics& semantics) {
    if (opcode.has_immediate && inst.getOperands().back().isImm() &&
        !llvm::isInt<33>(inst.getOperands().back().getImm())) {
      semantics.traits |= x86_trait::kTwoConstants;
    }
    if (inst.getNumOperands() == 2 && RegisterAt(inst, 0) != 0 &&
        RegisterAt(inst, 1) != 0 &&
        registers_.regsOverlap(RegisterAt(inst, 0), RegisterAt(inst, 1))) {
      semantics.traits |= trait::kSameRegister;
    }
    if ((inst.getFlags() & kX86LockPrefix) != 0 || follows_lock_)
      semantics.traits |= x86_trait::kLocked;
    follows_lock_ = opcode.mnemonic == "LOCK";
    if (RegisterAt(inst, 0) != 0 &&
        registers_.getEncodingValue(RegisterAt(inst, 0)) % 8 == 4) {
      semantics.traits |= x86_trait::kNumberedAsStackPointer;
    }
    bool needs_rex = false;
    for (const llvm::MCOperand& operand : inst) {
      if (!operand.isReg()) continue;
      const llvm::StringRef name = NameOf(operand.getReg());
      if (name.size() == 2 && name[1] == 'H')
        semantics.traits |= x86_trait::kHighByte;
      needs_rex |= operand.getReg() &&
                   (registers_.getEncodingValue(operand.getReg()) >= 8 ||
                    name.ends_with("IL") || name.ends_with("PL"));
    }
    semantics.opcode_offset =
        opcode.prefix_bytes + (needs_rex && opcode.may_add_rex ? 1 : 0);
  }

  void ReadFlags(const llvm::MCInst& inst, const X86Opcode& opcode,
                 Instruction& instruction, CommonBehaviour& behaviour) const {
    Semantics& semantics = instruction.semantics;
    semantics.flags = flags_;
    uint8_t parts_read = opcode.flags_read;
    if (opcode.has_condition) {
      const Condition& condition =
          kConditions[NumberAt(inst, inst.getNumOperands() - 1) / 2 & 7];
      parts_read = condition.flags;
      semantics.traits |= condition.traits;
      if (opcode.mnemonic == "JCC") {
        // AMD's cores fuse their two comparisons with any branch.
        const Fusible last =
            fuses_arithmetic_ ? condition.last_fusible : Fusible::kCount;
        behaviour.fuses_second = Bit(static_cast<int>(last)) - 1;
      }
    }
    for (RegisterRead& read : instruction.reads) {
      read.is_flags = read.reg == flags_;
      if (read.is_flags) semantics.flags_read = parts_read;
    }
    if (llvm::is_contained(
            llvm::map_range(instruction.writes,
                            [](RegisterWrite write) { return write.reg; }),
            flags_)) {
      semantics.flags_written = opcode.flags_written;
    }
  }

  void ReadStack(const llvm::MCInst& inst, const X86Opcode& opcode,
                 Instruction& instruction) const {
    Semantics& semantics = instruction.semantics;
    semantics.stack_pointer = stack_pointer_;
    const auto is_pointer = [this](const auto& operand) {
      return operand.reg != 0 && NameOf(operand.reg).ends_with("SP") &&
             registers_.regsOverlap(operand.reg, stack_pointer_);
    };
    if (opcode.stack == Stack::kNo) {
      const bool reads = std::ranges::any_of(instruction.reads, is_pointer);
      if (std::ranges::any_of(instruction.writes, is_pointer)) {
        semantics.stack_use =
            reads ? StackUse::kUpdated : StackUse::kOverwritten;
      } else if (reads) {
        semantics.stack_use = StackUse::kRead;
      }
      return;
    }
    semantics.stack_use = StackUse::kImplicit;
    if (opcode.stack == Stack::kCallOrReturn) return;
    const bool leaves = opcode.stack == Stack::kLeave;
    const uint16_t bytes = leaves ? (is_64_bit_ ? 8 : 4) : opcode.width / 8;
    const LinearValue top = {.base = leaves ? frame_pointer_ : stack_pointer_};
    semantics.updated = stack_pointer_;
    semantics.update = top;
    if (opcode.stack == Stack::kPush) {
      semantics.update.offset -= bytes;
      semantics.store = {semantics.update, bytes};
    } else {
      semantics.update.offset += bytes;
      semantics.load = {top, bytes};
    }
    if (leaves) semantics.stack_use = StackUse::kOverwritten;
    for (RegisterRead& read : instruction.reads) {
      read.is_address |=
          read.operand >=
          inst.getNumOperands() -
              (opcode.stack == Stack::kPop && opcode.address < 0 ? 1 : 0);
    }
  }

  // Position-independent 32-bit code pops its own address after a call of the
  // next instruction, or has a tiny function do that and then adds to it.
  static void ReadOwnAddress(const X86Opcode& opcode, Reading& reading) {
    const MachineInstruction& source = reading.source();
    if (source.annotations.state == kX86AfterCallOfNext &&
        opcode.stack == Stack::kPop && opcode.address < 0) {
      reading.Update(reading.Register(0), {.offset = source.location});
    } else if (opcode.linear == Linear::kAdd && opcode.has_immediate &&
               !llvm::isInt<12>(reading.Number(reading.last())) &&
               reading.semantics().stack_use == StackUse::kNone) {
      reading.semantics().update.base = 0;
      reading.semantics().update.offset += source.location;
    }
  }

  static void ReadBound(const X86Opcode& opcode, Reading& reading) {
    if (!opcode.has_immediate || opcode.address >= 0 ||
        (opcode.mnemonic != "CMP" && opcode.mnemonic != "AND")) {
      return;
    }
    reading.Bound(reading.instruction().reads.front().reg,
                  reading.Number(reading.last()) + uint64_t{1});
  }

  static void ReadUpdate(const X86Opcode& opcode, Reading& reading) {
    if (opcode.linear == Linear::kNo) return;
    Semantics& semantics = reading.semantics();
    semantics.updated = reading.instruction().writes.front().reg;
    if (opcode.linear == Linear::kAddress) return;
    const uint64_t constant = X86Immediate(reading, opcode);
    const RegisterId other =
        opcode.address >= 0 ? kLoadedValue : reading.Register(reading.last());
    const RegisterId self = semantics.updated;
    switch (opcode.linear) {
      case Linear::kAdd:
        semantics.update = {self, other, 1, constant};
        break;
      case Linear::kSubtract:
        semantics.update = {self, other, -1, -constant};
        break;
      case Linear::kIncrement:
        semantics.update = {.base = self, .offset = 1};
        break;
      case Linear::kDecrement:
        semantics.update = {.base = self, .offset = ~uint64_t{0}};
        break;
      case Linear::kShiftLeft:
        if (constant > 30) semantics.updated = 0;
        semantics.update = {.index = self, .scale = 1 << (constant % 31)};
        break;
      default:
        semantics.update = {.offset = constant};
    }
  }

  const Target& target_;
  const llvm::MCSubtargetInfo& subtarget_;
  const llvm::MCRegisterInfo& registers_;
  bool is_64_bit_;
  RegisterId flags_;
  RegisterId stack_pointer_;
  RegisterId frame_pointer_;
  bool fuses_arithmetic_;
  bool fuses_comparisons_;
  // Assembly can have the prefix as an instruction of its own.
  bool follows_lock_ = false;
  X87Stack x87_;
  std::unique_ptr<llvm::MCInstPrinter> intel_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeX86Semantics(
    const Target& target, const llvm::MCSubtargetInfo& subtarget) {
  return std::make_unique<X86Semantics>(target, subtarget);
}

}  // namespace mca
