#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/MathExtras.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/traits.h"
#include "mca/target/cpu.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/printer.h"
#include "mca/target/semantics_reader.h"
#include "mca/target/x86_opcode.h"

namespace mca {
namespace {

using Linear = X86Opcode::Linear;
using Stack = X86Opcode::Stack;
using Fusible = X86Opcode::Fusible;

constexpr unsigned kIntelSyntax = 1;
constexpr unsigned kLockPrefix = 1 << 4;  // In MCInst's flags.

// By condition code, in pairs of a condition and its opposite: o, b, e, be, s,
// p, l and le.
struct Condition {
  uint8_t flags;
  Traits traits;
  Fusible last_fusible;
};
constexpr Traits kCompound = trait::kCompoundCondition;
constexpr std::array<Condition, 8> kConditions = {{
    {kOverflow, 0, Fusible::kTest},
    {kCarry, 0, Fusible::kArithmetic},
    {kOtherFlags, 0, Fusible::kCount},
    {kCarry | kOtherFlags, kCompound | trait::kReadsCarryAndZero,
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

class X86Semantics : public SemanticsReader {
 public:
  explicit X86Semantics(const Cpu& cpu)
      : cpu_(cpu),
        registers_(cpu.target->registers()),
        is_64_bit_(cpu.target->triple().isArch64Bit()),
        flags_(FindRegister(cpu, "EFLAGS")),
        stack_pointer_(FindRegister(cpu, is_64_bit_ ? "RSP" : "ESP")),
        frame_pointer_(FindRegister(cpu, is_64_bit_ ? "RBP" : "EBP")),
        fuses_arithmetic_(HasFeature(cpu, "macrofusion")),
        fuses_comparisons_(fuses_arithmetic_ ||
                           HasFeature(cpu, "branchfusion")) {}

  void BeginRegion() override { follows_lock_ = false; }

  CommonBehaviour Read(const MachineInstruction& source,
                       Instruction& instruction) override {
    const llvm::MCInst& inst = source.inst;
    const Known& known = Learn(inst);
    const X86Opcode& opcode = known.opcode;
    Semantics& semantics = instruction.semantics;
    semantics.signature = SignatureOf(inst);
    semantics.is_copy = opcode.is_copy;
    semantics.has_vector_data = known.has_vector_data;
    semantics.is_two_operand = known.is_two_operand;
    semantics.traits = known.traits;
    CommonBehaviour behaviour = known.behaviour;
    if (opcode.address >= 0) ReadAddress(source, known, instruction);
    // It leaves the lower halves as they are.
    if (opcode.mnemonic == "VZEROUPPER") instruction.writes.clear();
    ReadOperands(inst, opcode, semantics);
    ReadFlags(inst, opcode, instruction, behaviour);
    ReadStack(inst, opcode, instruction);
    if (!instruction.writes.empty()) ReadUpdate(inst, opcode, instruction);
    return behaviour;
  }

  std::span<const FusionRule> fusions() const override { return kFusions; }

 private:
  struct Known {
    X86Opcode opcode;
    CommonBehaviour behaviour;
    Traits traits = 0;
    uint16_t bytes = 0;
    bool has_vector_data = false;
    bool is_two_operand = false;
    bool is_prefetch = false;
  };

  llvm::StringRef NameOf(RegisterId reg) const {
    return registers_.getName(reg);
  }

  bool IsVector(RegisterId reg) const {
    const llvm::StringRef name = NameOf(reg);
    return name.contains("MM") || name.starts_with("K") ||
           name.starts_with("FP");
  }

  // Only Intel's syntax spells out the size of a memory operand.
  uint16_t AccessBytes(const llvm::MCInst& inst) {
    if (intel_ == nullptr) intel_ = Printer::Create(cpu_, kIntelSyntax, false);
    const std::string text = intel_->Print(inst);
    const llvm::StringRef before = llvm::StringRef(text).split(" ptr").first;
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

  const Known& Learn(const llvm::MCInst& inst) {
    const auto [entry, is_new] = known_.try_emplace(inst.getOpcode());
    Known& known = entry->second;
    if (!is_new) return known;
    const llvm::MCInstrDesc& desc =
        cpu_.target->opcodes().get(inst.getOpcode());
    const X86Opcode& opcode = known.opcode = X86Opcode::Parse(
        cpu_.target->opcodes().getName(inst.getOpcode()), desc);
    const bool has_access = opcode.address >= 0 && opcode.touches_memory;
    if (has_access) known.bytes = AccessBytes(inst);
    known.is_prefetch = opcode.mnemonic.starts_with("PREFETCH");
    known.traits =
        (has_access ? trait::kAccessesMemory : 0) |
        (opcode.has_immediate ? trait::kHasImmediate : 0) |
        (opcode.is_masked ? trait::kMasked : 0) |
        (opcode.has_length_changing_prefix ? trait::kLengthChangingPrefix : 0);
    for (unsigned i = 0; i < inst.getNumOperands(); ++i) {
      known.has_vector_data |= IsVector(RegisterAt(inst, i));
    }
    known.is_two_operand =
        opcode.address == 2 && desc.getNumOperands() == 7 &&
        desc.getOperandConstraint(1, llvm::MCOI::TIED_TO) == 0;

    known.behaviour.idiom = opcode.idiom;
    known.behaviour.is_unsupported =
        !opcode.extension.empty() && !HasFeature(cpu_, opcode.extension);
    for (const auto& [feature, mnemonic] : kFalseDependencies) {
      known.behaviour.has_false_dependency |=
          opcode.mnemonic.starts_with(mnemonic) && HasFeature(cpu_, feature);
    }
    const bool is_comparison =
        opcode.mnemonic == "CMP" || opcode.mnemonic == "TEST";
    if (opcode.fusible != Fusible::kNo &&
        (is_comparison ? fuses_comparisons_ : fuses_arithmetic_)) {
      known.behaviour.fuses_first = Bit(static_cast<int>(opcode.fusible) - 1);
    }
    return known;
  }

  LinearValue AddressOf(const MachineInstruction& source,
                        unsigned first) const {
    const llvm::MCInst& inst = source.inst;
    const llvm::MCOperand& displacement = inst.getOperand(first + 3);
    LinearValue address = {
        .base = RegisterAt(inst, first),
        .index = RegisterAt(inst, first + 2),
        .scale = static_cast<int32_t>(ValueOf(inst.getOperand(first + 1))),
        .offset = ValueOf(displacement)};
    if (NameOf(address.index).ends_with("IZ")) address.index = 0;
    if (const RegisterId segment = RegisterAt(inst, first + 4); segment != 0) {
      address.offset += Mix(0, segment);
    }
    if (address.base != 0 && address.base == registers_.getProgramCounter()) {
      address.base = 0;
      const uint64_t next = source.placement.address + source.placement.size;
      // An offset of 0 is waiting for the linker, and could be anything.
      if (displacement.isImm()) {
        address.offset +=
            displacement.getImm() != 0 ? next + Mix(0, 0) : Mix(1, next);
      }
    }
    return address;
  }

  void ReadAddress(const MachineInstruction& source, const Known& known,
                   Instruction& instruction) const {
    const llvm::MCInst& inst = source.inst;
    const unsigned first = known.opcode.address;
    const LinearValue address = AddressOf(source, first);
    const llvm::MCOperand& displacement = inst.getOperand(first + 3);
    // With rbp or r13 as the base, even an offset of 0 is encoded.
    const bool is_displaced =
        !displacement.isImm() || displacement.getImm() != 0 ||
        (address.base != 0 &&
         registers_.getEncodingValue(address.base) % 8 == 5);
    Semantics& semantics = instruction.semantics;
    if (address.index != 0) {
      semantics.traits |=
          trait::kIndexed | (address.scale > 1 ? trait::kScaledIndex : 0) |
          (address.base != 0 && is_displaced ? trait::kThreePartAddress : 0);
    }
    semantics.traits |=
        (is_displaced ? trait::kDisplaced : 0) |
        (is_displaced && known.opcode.has_immediate ? trait::kTwoConstants
                                                    : 0) |
        (address.base != RegisterAt(inst, first) ? trait::kPcRelative : 0);
    semantics.update = address;
    if (known.opcode.mnemonic.starts_with("NOOP")) instruction.reads.clear();
    if (!known.opcode.touches_memory) return;

    // The extent of a gather or a scatter is unknown.
    const MemoryAccess access = {
        address, IsVector(address.index) ? uint16_t{0} : known.bytes};
    if (known.is_prefetch) instruction.may_store = false;
    if (instruction.may_load && known.opcode.stack != Stack::kPop)
      semantics.load = access;
    if (instruction.may_store && known.opcode.stack != Stack::kPush)
      semantics.store = access;
    const unsigned first_input =
        first - cpu_.target->opcodes().get(inst.getOpcode()).getNumDefs();
    for (RegisterRead& read : instruction.reads) {
      read.is_address = read.operand - first_input < 5;
    }
  }

  void ReadOperands(const llvm::MCInst& inst, const X86Opcode& opcode,
                    Semantics& semantics) {
    if (opcode.has_immediate && inst.getOperands().back().isImm() &&
        !llvm::isInt<33>(inst.getOperands().back().getImm())) {
      semantics.traits |= trait::kTwoConstants;
    }
    if (inst.getNumOperands() == 2 && RegisterAt(inst, 0) != 0 &&
        RegisterAt(inst, 1) != 0 &&
        registers_.regsOverlap(RegisterAt(inst, 0), RegisterAt(inst, 1))) {
      semantics.traits |= trait::kSameRegister;
    }
    if ((inst.getFlags() & kLockPrefix) != 0 || follows_lock_)
      semantics.traits |= trait::kLocked;
    follows_lock_ = opcode.mnemonic == "LOCK";
    if (RegisterAt(inst, 0) != 0 &&
        registers_.getEncodingValue(RegisterAt(inst, 0)) % 8 == 4) {
      semantics.traits |= trait::kNumberedAsStackPointer;
    }
    bool needs_rex = false;
    for (const llvm::MCOperand& operand : inst) {
      if (!operand.isReg()) continue;
      const llvm::StringRef name = NameOf(operand.getReg());
      if (name.size() == 2 && name[1] == 'H')
        semantics.traits |= trait::kHighByte;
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
          kConditions[ValueOf(inst.getOperands().back()) / 2 % 8];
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

  static void ReadUpdate(const llvm::MCInst& inst, const X86Opcode& opcode,
                         Instruction& instruction) {
    if (opcode.linear == Linear::kNo) return;
    Semantics& semantics = instruction.semantics;
    semantics.updated = instruction.writes.front().reg;
    if (opcode.linear == Linear::kAddress) return;
    const uint64_t constant = ValueOf(inst.getOperands().back());
    const RegisterId other = RegisterAt(inst, inst.getNumOperands() - 1);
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

  const Cpu& cpu_;
  const llvm::MCRegisterInfo& registers_;
  bool is_64_bit_;
  RegisterId flags_;
  RegisterId stack_pointer_;
  RegisterId frame_pointer_;
  bool fuses_arithmetic_;
  bool fuses_comparisons_;
  // Assembly can have the prefix as an instruction of its own.
  bool follows_lock_ = false;
  std::unique_ptr<Printer> intel_;
  absl::flat_hash_map<unsigned, Known> known_;
};

}  // namespace

std::unique_ptr<SemanticsReader> MakeX86Semantics(const Cpu& cpu) {
  return std::make_unique<X86Semantics>(cpu);
}

}  // namespace mca
