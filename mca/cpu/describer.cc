#include "mca/cpu/describer.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "llvm/ADT/APInt.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCRegister.h"
#include "llvm/MC/MCSchedule.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/interpreter.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/rules.h"
#include "mca/model/timing.h"
#include "mca/model/traits.h"
#include "mca/target/llvm_tables.h"
#include "mca/target/target.h"

namespace mca {
namespace {

void NoteCaveat(bool is_timed, Instruction& instruction) {
  if (instruction.latency_override) return;
  if (instruction.is_call) {
    instruction.caveat = Caveat::kCall;
  } else if (!is_timed) {
    instruction.caveat = Caveat::kEstimated;
  } else if (instruction.timing->AssumedLatency() == kUnknownLatency) {
    instruction.caveat = Caveat::kPlaceholderLatency;
  }
}

// Applies an idiom, if the instruction's operands make it one.
void ApplyIdiom(Idiom idiom, const llvm::MCInstrDesc& desc,
                Instruction& instruction) {
  instruction.is_move |=
      idiom == Idiom::kMove ||
      (idiom == Idiom::kMoveToOther &&
       (instruction.semantics.traits & trait::kSameRegister) == 0);
  if (idiom != Idiom::kZero && idiom != Idiom::kBreaksDependencies) return;
  auto& reads = instruction.reads;
  const auto end = std::ranges::find_if(reads, [&](const RegisterRead& read) {
    return read.operand >= NumExplicitInputs(desc);
  });
  const auto differs = [&](const RegisterRead& read) {
    return read.reg != reads.front().reg;
  };
  if (end - reads.begin() < 2 || std::any_of(reads.begin(), end, differs))
    return;
  for (auto* read = reads.begin(); read != end; ++read)
    read->is_independent = true;
  instruction.is_zero_idiom = idiom == Idiom::kZero;
}

}  // namespace

Describer::Describer(const Cpu& cpu)
    : cpu_(cpu), interpreter_(*cpu.isa, *cpu.subtarget) {}

void Describer::BeginRegion() {
  first_register_operands_.clear();
  previous_ = {};
  interpreter_.BeginRegion();
}

bool Describer::Describe(const MachineInstruction& source,
                         Instruction& instruction) {
  static constexpr TimingOverride kNoOverride;
  const llvm::MCInst& inst = source.inst;
  const llvm::MCInstrDesc& desc = cpu_.target->opcodes().get(inst.getOpcode());
  const TimingOverride* found = cpu_.model.FindOverride(inst.getOpcode());
  const TimingOverride& own = found != nullptr ? *found : kNoOverride;
  const SchedClass sched_class = ResolveClass(source);
  const bool is_timed = sched_class.id != 0 || own.change.latency;
  if (!is_timed && !cpu_.model.rules.estimates_missing_timings) return false;

  instruction.latency_override = source.annotations.latency;
  instruction.placement = source.placement;
  const Rules& rules = cpu_.model.rules;
  interpreter_.ReadOperands(inst, instruction,
                            RegisterOperands(source, desc, sched_class),
                            rules.skipped_result_writes_first_operand);
  if (cpu_.has_special_behaviour)
    cpu_.isa->Refine(inst, *cpu_.subtarget, instruction);
  CommonBehaviour common;
  if (rules.follows_semantics)
    common = interpreter_.ReadSemantics(source, instruction);
  if (cpu_.model.base.empty()) common = {};

  ApplyIdiom(own.idiom != Idiom::kNone ? own.idiom : common.idiom, desc,
             instruction);
  // LLVM's table knows for itself which zero idioms need a unit.
  const bool is_free = instruction.is_zero_idiom && own.idiom == Idiom::kZero;
  instruction.timing =
      is_timed ? FindTiming(sched_class.id, own, instruction, is_free)
               : EstimateTiming(instruction);
  if (!cpu_.model.base.empty()) ApplyLlvmIdioms(inst, desc, instruction);
  if ((own.has_false_dependency || common.has_false_dependency) &&
      !instruction.writes.empty()) {
    instruction.reads.push_back({.reg = instruction.writes.front().reg,
                                 .operand = kNoOperand,
                                 .is_false = true});
  }
  if (instruction.is_call && cpu_.model.rules.follows_semantics) {
    instruction.reads.push_back({.reg = kCallee, .operand = kNoOperand});
    instruction.writes.push_back({.reg = kCallee});
  }
  Fuse(own, common, instruction);
  NoteCaveat(is_timed, instruction);
  instruction.is_unsupported = common.is_unsupported;

  // Without a micro-op, nothing could hold a resource.
  return instruction.timing->uops != 0 ||
         cpu_.model.rules.estimates_missing_timings ||
         std::ranges::all_of(instruction.timing->uses,
                             [](ResourceUse use) { return use.cycles == 0; });
}

// A model's own fusions replace those that LLVM's features give.
void Describer::Fuse(const TimingOverride& own, const CommonBehaviour& common,
                     Instruction& instruction) {
  const bool is_own = !cpu_.model.fusions.empty();
  const std::span<const FusionRule> rules =
      is_own ? cpu_.model.fusions : interpreter_.fusions();
  const RegisterId destination =
      instruction.writes.empty() ? 0 : instruction.writes.front().reg;
  const uint16_t second = is_own ? own.fuses_second : common.fuses_second;
  for (const int index : Bits(previous_.fuses_first & second)) {
    if (!rules[index].needs_same_destination ||
        (destination != 0 && destination == previous_.destination &&
         std::ranges::count(instruction.reads, destination,
                            &RegisterRead::reg) != 0)) {
      instruction.fusion = rules[index].fusion;
    }
  }
  uint16_t first = is_own ? own.fuses_first : common.fuses_first;
  for (const int index : Bits(first)) {
    const Traits unless = rules[index].unless;
    if (unless != 0 && (instruction.semantics.traits & unless) == unless)
      first ^= Bit(index);
  }
  instruction.is_fusible = first != 0;
  previous_ = {instruction.fusion == Fusion::kNone ? first : uint16_t{0},
               destination};
}

// One micro-op on no unit, which takes a cycle and any load's latency.
const Timing* Describer::EstimateTiming(const Instruction& instruction) const {
  static constexpr ResultLatency kResults[] = {{1}, {5}};
  static constexpr Timing kComputation = {
      .excludes_memory = true, .results = std::span(kResults).first(1)};
  static constexpr Timing kWithLoad = {.results = std::span(kResults).last(1)};
  return instruction.may_load && !cpu_.model.splitting.is_enabled()
             ? &kWithLoad
             : &kComputation;
}

Describer::SchedClass Describer::ResolveClass(
    const MachineInstruction& source) const {
  if (cpu_.model.base.empty()) return {};
  const Target& target = *cpu_.target;
  const llvm::MCSchedModel& table = cpu_.subtarget->getSchedModel();
  SchedClass result = {
      .id = target.opcodes()
                .get(cpu_.isa->TimedOpcode(source, cpu_.model.rules))
                .getSchedClass()};
  while (result.id != 0 && table.getSchedClassDesc(result.id)->isVariant()) {
    result.is_variant = true;
    result.id = cpu_.subtarget->resolveVariantSchedClass(
        result.id, &source.inst, &target.opcodes(), table.getProcessorID());
  }
  if (!table.getSchedClassDesc(result.id)->isValid()) result.id = 0;
  return result;
}

const Timing* Describer::FindTiming(unsigned sched_class,
                                    const TimingOverride& own,
                                    const Instruction& instruction,
                                    bool is_free) {
  static constexpr Timing kFree = {.excludes_memory = true};
  if (is_free) return &kFree;
  const Traits traits = own.variants.empty() ? 0 : instruction.semantics.traits;
  const auto [entry, is_new] =
      timings_.try_emplace({sched_class, &own, traits});
  Timing& timing = entry->second;
  if (!is_new) return &timing;
  const bool splits = cpu_.model.splitting.is_enabled();
  timing.excludes_memory = sched_class == 0;
  if (sched_class != 0) {
    timing = ImportTiming(
        *cpu_.subtarget,
        *cpu_.subtarget->getSchedModel().getSchedClassDesc(sched_class),
        storage_);
  }
  timing = ApplyChange(timing, own.change, splits, storage_);
  for (const TimingChange& variant : own.variants) {
    if ((traits & variant.when) == variant.when)
      timing = ApplyChange(timing, variant, splits, storage_);
  }
  return &timing;
}

// A bit for each operand that may count as a register.
uint64_t Describer::RegisterOperands(const MachineInstruction& source,
                                     const llvm::MCInstrDesc& desc,
                                     SchedClass sched_class) {
  if (!cpu_.model.rules.first_use_fixes_operand_kinds)
    return Interpreter::kAllOperands;
  uint64_t registers = 0;
  for (int i = 0; i < std::min<int>(source.inst.getNumOperands(), 64); ++i) {
    const llvm::MCOperand& operand = source.inst.getOperand(i);
    if (operand.isReg() &&
        !cpu_.target->registers().isConstant(operand.getReg()))
      registers |= Bit(i);
  }
  if (sched_class.is_variant || desc.isVariadic() || source.annotations.latency)
    return registers;
  return first_register_operands_
      .try_emplace({source.inst.getOpcode(), sched_class.id}, registers)
      .first->second;
}

void Describer::ApplyLlvmIdioms(const llvm::MCInst& inst,
                                const llvm::MCInstrDesc& desc,
                                Instruction& instruction) const {
  const llvm::MCInstrAnalysis& analysis = cpu_.target->analysis();
  const unsigned id = cpu_.subtarget->getSchedModel().getProcessorID();
  instruction.is_move |= analysis.isOptimizableRegisterMove(inst, id);
  // With no bit set, the mask stands for all operands that are written out.
  llvm::APInt mask;
  const bool is_zero_idiom = analysis.isZeroIdiom(inst, mask, id);
  if (!is_zero_idiom && !analysis.isDependencyBreaking(inst, mask, id)) return;
  instruction.is_zero_idiom |= is_zero_idiom;
  const unsigned first_implicit = NumExplicitInputs(desc);
  for (RegisterRead& read : instruction.reads) {
    read.is_independent |=
        mask.isZero()
            ? read.operand - first_implicit >= desc.implicit_uses().size()
            : read.operand < mask.getBitWidth() && mask[read.operand];
  }
}

}  // namespace mca
