#include "mca/isa/x86/timing/lifted_loop.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/MathExtras.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/x86/opcode.h"
#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

using Counter = LiftedLoop::Counter;
using Kind = LiftedLoop::Kind;
using Step = LiftedLoop::Step;

constexpr size_t kMostInstructions = 20'000;
// With this many in a trip, its counter costs under 1%.
constexpr size_t kLeastRepeatedInstructions = 160;
// So many take longer than a counter's way through memory.
constexpr size_t kLeastToCountInMemory = 48;
constexpr int kMostSymbolSlots = 120;

constexpr std::pair<llvm::StringRef, llvm::StringRef> kRefused[] = {
    {"SYSCALL SYSENTER INT INT3 INTO VM{,M}CALL VMFUNC VMGEXIT TDCALL ENCL* "
     "SENDUIPI",
     "it calls the system"},
    {"WR[FG]SBASE* WRPKRU* {X,FX}RSTOR* POPF* STD L[FGS]S* MOV*s[rm] POP[FG]S* "
     "ENTER",
     "it changes the processor's state"},
    {"MWAIT* UMWAIT TPAUSE HLT", "it waits"},
    {"REP*_PREFIX",
     "it repeats a string instruction, whose length is not known"},
    {"DATA16_PREFIX REX64_PREFIX ADDR32_PREFIX [FG]S_PREFIX",
     "it has a prefix on a line of its own"},
    {"LOOP* J*CXZ XBEGIN*", "it has a branch that cannot be redirected"}};

absl::Status Refusal(llvm::StringRef reason) {
  return absl::FailedPreconditionError(reason.str());
}

class Lifter {
 public:
  Lifter(std::span<const MachineInstruction> region, X86Toolkit& toolkit)
      : region_(region), toolkit_(toolkit) {}

  absl::StatusOr<LiftedLoop> Run(bool may_count_itself) && {
    for (size_t i = 0; i < region_.size(); ++i) {
      if (absl::Status status = Add(i); !status.ok()) return status;
    }
    if (region_.back().placement.closes_loop) {
      loop_.alignment = region_.front().placement.address % 64;
      if (!(may_count_itself && FindOwnCounter()) && !AddCounter())
        return Refusal("no register is free to count its iterations");
    } else {
      Repeat();
    }
    loop_.steps.back().condition = kX86NotEqual;
    for (uint32_t i = 0; i < loop_.steps.size(); ++i) {
      const Step& step = loop_.steps[i];
      if (step.load.is_known()) loop_.events.push_back({i, step.load.bytes});
      if (step.store.is_known())
        loop_.events.push_back({i, step.store.bytes, true});
      if (step.condition) loop_.events.push_back({i});
    }
    return std::move(loop_);
  }

 private:
  // What is needed to find the counter.
  struct Effect {
    Semantics semantics;
    uint16_t reads = 0;
    uint16_t writes = 0;
  };

  absl::Status Add(size_t index) {
    const MachineInstruction& source = region_[index];
    const auto [refusal, is_new] =
        refusals_.try_emplace(source.inst.getOpcode());
    if (is_new)
      refusal->second = LookUp(toolkit_.isa().NameOf(source.inst), kRefused);
    if (refusal->second) return Refusal(*refusal->second);
    switch (toolkit_.isa().TransferOf(source).flow) {
      case Flow::kNext:
        return AddPlain(source);
      case Flow::kJump:
        AddBranch(index);
        return absl::OkStatus();
      case Flow::kCall:
        return Refusal("it calls a function");
      case Flow::kComputedJump:
        return Refusal("it has a computed jump");
      default:
        return Refusal("it returns or traps");
    }
  }

  void AddBranch(size_t index) {
    const MachineInstruction& source = region_[index];
    Step& step = loop_.steps.emplace_back(
        Step{.kind = Kind::kTaken, .is_short = source.placement.size < 5});
    effects_.emplace_back();
    if (toolkit_.isa().TransferOf(source).is_conditional)
      step.condition = NumberAt(source.inst, 1) & 15;
    const MachineInstruction* next =
        index + 1 < region_.size() ? &region_[index + 1] : nullptr;
    if (source.placement.closes_loop) {
      step.kind = Kind::kClosing;
    } else if (next != nullptr &&
               next->location != source.location + source.placement.size &&
               toolkit_.isa().TargetOf(source) == next->location) {
      step.gap = (next->placement.address - source.placement.address -
                  source.placement.size - 1) %
                     64 +
                 1;
    } else if (step.condition) {
      step.kind = Kind::kNotTaken;
    }
  }

  absl::Status AddPlain(const MachineInstruction& source) {
    Step step = {.inst = source.inst};
    const X86Opcode opcode = toolkit_.Parse(source.inst);
    // The same with each address written out, which is simpler to interpret.
    MachineInstruction absolute;
    const bool has_changed = PlaceSymbols(source, opcode, step, absolute.inst);
    step.bytes = source.is_decoded && !has_changed
                     ? std::string(source.encoding())
                     : toolkit_.Encode(step.inst);
    const Instruction instruction = toolkit_.Interpret(absolute);
    if (instruction.has_unknown_address &&
        !opcode.mnemonic.contains("GATHER") &&
        !opcode.mnemonic.contains("SCATTER")) {
      return Refusal("it touches memory to an extent that is not known");
    }
    step.load = instruction.semantics.load;
    step.store = instruction.semantics.store;
    NoteAddress(step.load);
    NoteAddress(step.store);
    Effect& effect = effects_.emplace_back(Effect{instruction.semantics});
    for (const RegisterRead& read : instruction.reads)
      effect.reads |= Note(read.reg);
    for (const RegisterWrite& write : instruction.writes)
      effect.writes |= Note(write.reg);
    used_ |= effect.reads | effect.writes;
    loop_.steps.push_back(std::move(step));
    return absl::OkStatus();
  }

  // Returns whether the instruction is another now.
  bool PlaceSymbols(const MachineInstruction& source, const X86Opcode& opcode,
                    Step& step, llvm::MCInst& absolute) {
    Instruction unused;
    const Reading reading(toolkit_.target(), source, unused);
    const int displacement = opcode.address >= 0 ? opcode.address + 3 : -1;
    const bool is_for_immediate =
        displacement < 0 ||
        (opcode.has_immediate && source.reference.ends_instruction);
    const int relocated = !source.is_decoded || !source.reference.is_set ? -1
                          : !is_for_immediate ? displacement
                          : opcode.has_immediate
                              ? static_cast<int>(reading.last())
                              : 0;
    const bool is_relative =
        displacement >= 0 &&
        reading.NameOf(reading.Register(opcode.address)) == "RIP";
    bool has_changed = is_relative;
    for (int i = 0; i < static_cast<int>(source.inst.getNumOperands()); ++i) {
      llvm::MCOperand& operand = step.inst.getOperand(i);
      const bool is_symbol =
          operand.isExpr() || (i == relocated && operand.isImm());
      if (is_relative && i == displacement) {
        step.relative = opcode.address;
        step.target =
            Place(is_symbol ? reading.Constant(i)
                            : source.location + source.placement.size +
                                  reading.Number(i));
        operand = llvm::MCOperand::createImm(0);
      } else if (is_symbol) {
        const uint64_t value = reading.Constant(i);
        operand = llvm::MCOperand::createImm(static_cast<int64_t>(
            llvm::isInt<32>(value) ? value : Place(value)));
        has_changed = true;
      } else if (operand.isReg() &&
                 operand.getReg() == toolkit_.Register("FS")) {
        // The process needs fs for itself.
        operand.setReg(toolkit_.Register("GS"));
        has_changed = true;
      }
    }
    absolute = step.inst;
    if (displacement < 0) return has_changed;
    llvm::MCOperand& offset = absolute.getOperand(displacement);
    if (is_relative) {
      absolute.getOperand(opcode.address).setReg(0);
      offset.setImm(static_cast<int64_t>(step.target));
    }
    if (RegisterAt(absolute, displacement + 1) == toolkit_.Register("GS")) {
      absolute.getOperand(displacement + 1).setReg(0);
      offset.setImm(offset.getImm() + static_cast<int64_t>(kThreadStart));
    }
    return has_changed;
  }

  // Near locations keep their distance and their alignment. Far ones start in
  // different sets of the cache.
  uint64_t Place(Location location) {
    constexpr uint64_t kReach = 1 << 20;
    const Location centre = (location + kReach / 2) & ~(kReach - 1);
    const uint64_t slot =
        slots_.try_emplace(centre, slots_.size()).first->second %
        kMostSymbolSlots;
    return kSymbolsStart + (2 * slot + 1) * kReach + slot * 13 * 64 +
           (location - centre);
  }

  void NoteAddress(const MemoryAccess& access) {
    if (!access.is_known()) return;
    const bool is_array = access.address.offset >= kSymbolsStart &&
                          access.address.offset < kNodesStart;
    (is_array ? loop_.indices : loop_.pointers) |= Note(access.address.base);
    loop_.indices |= Note(access.address.index);
  }

  // Returns the register as a set of general ones.
  uint16_t Note(RegisterId reg) {
    if (toolkit_.NumberOf(reg) >= 0) return Bit(toolkit_.NumberOf(reg));
    if (reg == 0 || reg >= toolkit_.target().size()) return 0;
    const llvm::StringRef name = toolkit_.NameOf(reg);
    const int number = toolkit_.target().registers().getEncodingValue(reg) % 32;
    if (name.drop_front().starts_with("MM")) {
      loop_.vectors |= Bit(number);
      const uint8_t bytes = name[0] == 'Z' || number >= 16 ? 64
                            : name[0] == 'Y'               ? 32
                                                           : 16;
      loop_.vector_bytes = std::max(loop_.vector_bytes, bytes);
    }
    if (name.starts_with("K")) loop_.masks |= Bit(number % 8);
    loop_.uses_mmx |= name.starts_with("MM");
    loop_.uses_x87 |= name.starts_with("FP") || name.starts_with("ST");
    return 0;
  }

  // What the first `count` steps add to a register, if that is all they do to
  // it.
  std::optional<int64_t> Increase(int reg, size_t count) const {
    int64_t sum = 0;
    for (const Effect& effect : std::span(effects_).first(count)) {
      if ((effect.writes & Bit(reg)) == 0) continue;
      const LinearValue& update = effect.semantics.update;
      if (toolkit_.NumberOf(effect.semantics.updated) != reg ||
          toolkit_.NumberOf(update.base) != reg || update.index != 0)
        return std::nullopt;
      sum += static_cast<int32_t>(update.offset);
    }
    return sum;
  }

  // The branch becomes "not equal", so the flags must come from a register that
  // moves in even steps to 0, to a constant, or to a register that stays.
  bool FindOwnCounter() {
    const auto setter = std::ranges::find_if(
        effects_.rbegin(), effects_.rend(), [](const Effect& effect) {
          return effect.semantics.flags_written != 0;
        });
    if (!loop_.steps.back().condition || setter == effects_.rend())
      return false;
    const size_t at = effects_.rend() - setter - 1;
    const llvm::MCInst& inst = loop_.steps[at].inst;
    const X86Opcode opcode = toolkit_.Parse(inst);
    const bool compares = opcode.mnemonic == "CMP";
    if (opcode.address >= 0 || opcode.width < 32 || setter->reads == 0 ||
        !(compares ||
          (std::has_single_bit(setter->reads) &&
           (setter->semantics.updated != 0 ||
            (opcode.mnemonic == "TEST" && !opcode.has_immediate))))) {
      return false;
    }
    int moving = std::countr_zero(setter->reads);
    int bound = std::has_single_bit(setter->reads)
                    ? -1
                    : std::bit_width(setter->reads) - 1;
    if (bound >= 0 && Increase(moving, effects_.size()) == 0)
      std::swap(moving, bound);
    const int64_t step = Increase(moving, effects_.size()).value_or(0);
    if (step == 0 || (bound >= 0 && Increase(bound, effects_.size()) != 0))
      return false;
    // At the last trip's comparison, the register has moved by this plus n
    // steps.
    const int64_t moved = *Increase(moving, at + 1) - step;
    const int64_t constant = compares && opcode.has_immediate
                                 ? NumberAt(inst, inst.getNumOperands() - 1)
                                 : 0;
    const Counter counter =
        bound >= 0
            ? Counter{Counter::Kind::kOwn, bound, moving, moved, step}
            : Counter{Counter::Kind::kOwn, moving, -1, constant - moved, -step};
    if (counter.reg == X86Toolkit::kStackPointer ||
        CouldSteerBranches(counter.reg, at))
      return false;
    // In "(%rax,%rdi)" the counter can be the base, and the array the index.
    if (bound < 0 && (loop_.pointers & Bit(moving)) != 0)
      loop_.pointers |= loop_.indices;
    loop_.counter = counter;
    return true;
  }

  // Each run starts the counter with another value, but only one is traced.
  bool CouldSteerBranches(int reg, size_t setter) const {
    const auto is_inner = [](const Step& step) {
      return step.condition && step.kind != Kind::kClosing;
    };
    if (std::ranges::none_of(loop_.steps, is_inner)) return false;
    for (size_t i = 0; i < effects_.size(); ++i) {
      if ((i != setter && (effects_[i].reads & Bit(reg)) != 0) ||
          (i > setter && is_inner(loop_.steps[i])))
        return true;
    }
    return false;
  }

  void InsertBeforeClosing(const llvm::MCInst& inst) {
    loop_.steps.insert(loop_.steps.end() - 1,
                       Step{.inst = inst, .bytes = toolkit_.Encode(inst)});
  }

  bool AddCounter() {
    const int reg = std::bit_width(static_cast<uint16_t>(
                        ~(used_ | Bit(X86Toolkit::kStackPointer)))) -
                    1;
    if (reg < 0) {
      if (loop_.steps.size() < kLeastToCountInMemory) return false;
      InsertBeforeClosing(toolkit_.Make(
          "DEC64m",
          {LinearValue{.offset = kControlsStart + offsetof(Controls, trips)}}));
      return true;
    }
    loop_.counter = {Counter::Kind::kAdded, reg};
    InsertBeforeClosing(toolkit_.Make(
        "DEC64r", {toolkit_.General(reg), toolkit_.General(reg)}));
    return true;
  }

  void Repeat() {
    loop_.is_repeated = true;
    const std::vector<Step> once = loop_.steps;
    for (; loop_.steps.size() < kLeastRepeatedInstructions; ++loop_.copies)
      loop_.steps.insert(loop_.steps.end(), once.begin(), once.end());
    loop_.steps.push_back({.kind = Kind::kClosing});
    AddCounter();
  }

  std::span<const MachineInstruction> region_;
  X86Toolkit& toolkit_;
  LiftedLoop loop_;
  std::vector<Effect> effects_;  // For each instruction of the region.
  uint16_t used_ = 0;
  absl::flat_hash_map<Location, uint64_t> slots_;
  absl::flat_hash_map<unsigned, std::optional<llvm::StringRef>> refusals_;
};

}  // namespace

absl::StatusOr<LiftedLoop> Lift(std::span<const MachineInstruction> region,
                                bool may_count_itself, X86Toolkit& toolkit) {
  if (region.empty() || region.size() > kMostInstructions)
    return Refusal(absl::StrCat("it does not have 1 to ", kMostInstructions,
                                " instructions"));
  return Lifter(region, toolkit).Run(may_count_itself);
}

}  // namespace mca
