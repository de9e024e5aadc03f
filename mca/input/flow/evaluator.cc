#include "mca/input/flow/evaluator.h"

#include <cstdint>
#include <optional>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

// A table's address is a few instructions deep, but may be far from its use.
constexpr int kMostDepth = 16;
constexpr int64_t kStepsForAQuery = 8192;
// Beyond this, which real code does not reach, a query sees only what is near.
constexpr int64_t kStepsForAllQueries = 1 << 22;
constexpr int64_t kNearSteps = 32;

// A larger shift puts an address together.
constexpr int32_t kLargestStride = 256;

constexpr Value kUnknown = {.is_open = true};

Value Add(Value sum, const Value& other) {
  if (sum.entry && other.entry) return kUnknown;
  sum.constant += other.constant;
  if (other.entry) sum.entry = other.entry;
  if (other.is_open) {
    sum.stride = sum.is_open ? 0 : other.stride;
    sum.count = sum.is_open ? 0 : other.count;
    sum.is_global = other.is_global && !sum.is_open;
    sum.is_open = true;
  }
  return sum;
}

}  // namespace

Value Evaluator::DestinationOf(uint32_t step) {
  const Step& own = steps_[step];
  const Fetched fetched = image_.Fetch(own.location, own.state, fetcher_);
  if (fetched.instruction == nullptr) return kUnknown;
  if (const std::optional<Location> target =
          fetcher_.decoder.isa().TargetOf(*fetched.instruction)) {
    return {.constant = image_.Wrap(*target)};
  }
  const Effect* effect = EffectOf(step);
  if (effect == nullptr || !effect->semantics.jump) return kUnknown;
  budget_ = spent_ < kStepsForAllQueries ? kStepsForAQuery : kNearSteps;
  Value value = Evaluate(*effect->semantics.jump, step, /*may_be_index=*/false);
  if (!value.entry) value.constant = image_.Wrap(value.constant);
  return value;
}

Value Evaluator::ResultOf(uint32_t step) {
  const Effect* effect = EffectOf(step);
  if (effect == nullptr || effect->semantics.updated == 0) return kUnknown;
  budget_ = kNearSteps * kMostDepth;
  return Evaluate(effect->semantics.update, step, /*may_be_index=*/false);
}

bool Evaluator::FollowsEpilogue(uint32_t step) {
  constexpr int kLongestGap = 6;
  const llvm::StringRef pointer =
      fetcher_.decoder.isa().conventions().stack_pointer;
  for (int i = 0; i < kLongestGap && step != 0 &&
                  steps_[step - 1].transfer.flow == Flow::kNext;
       ++i) {
    const Effect* effect = EffectOf(--step);
    if (effect != nullptr && !effect->semantics.store.is_known() &&
        llvm::any_of(effect->writes,
                     [&](RegisterId reg) { return Is(reg, pointer); })) {
      return true;
    }
  }
  return false;
}

const Evaluator::Effect* Evaluator::EffectOf(uint32_t step) {
  if (const auto found = effects_.find(step); found != effects_.end())
    return &found->second;
  const Fetched fetched =
      image_.Fetch(steps_[step].location, steps_[step].state, fetcher_);
  if (fetched.instruction == nullptr) return nullptr;
  const Instruction instruction =
      fetcher_.decoder.interpreter().Interpret(*fetched.instruction);
  Effect& effect = effects_[step];
  effect.semantics = instruction.semantics;
  for (const RegisterWrite& write : instruction.writes)
    effect.writes.push_back(write.reg);
  for (const RegisterRead& read : instruction.reads) {
    if (!read.is_address) effect.inputs.push_back(read.reg);
  }
  return &effect;
}

// An index can be a constant on this one way, as in a loop's first pass. What
// is scaled, or stands second in an address, is therefore taken as unknown.
Value Evaluator::Evaluate(const LinearValue& value, uint32_t step,
                          bool may_be_index) {
  if (depth_ == kMostDepth) return kUnknown;
  ++depth_;
  const auto value_of = [&](RegisterId reg) {
    if (reg == 0) return Value();
    return reg == kLoadedValue ? Load(step) : RegisterBefore(reg, step);
  };
  Value base = value_of(value.base);
  Value index = value_of(value.index);
  --depth_;
  const bool is_scaled = value.scale != 1 && value.scale != -1;
  if (index.entry && !index.is_open && open_addresses_ == 0) {
    index.constant *= value.scale;
    index.entry->scale *= value.scale;
    index.entry->is_signed |= EffectOf(step)->semantics.sign_extends;
  } else if (index.is_constant() && value.scale > kLargestStride) {
    index.constant *= value.scale;
  } else if (value.index != 0 &&
             (is_scaled || (index.is_open && index.stride == 0) ||
              (may_be_index && !base.is_open))) {
    const uint32_t count =
        index.count != 0 ? index.count : BoundBefore(value.index, step);
    index = {.is_open = true, .stride = value.scale, .count = count};
  } else if (value.scale == -1) {
    index = index.is_open ? kUnknown : Value{.constant = -index.constant};
  }
  if (base.is_open && base.stride == 0 && may_be_index)
    base = {.is_open = true, .count = BoundBefore(value.base, step)};
  base.constant += value.offset;
  return Add(base, index);
}

Value Evaluator::RegisterBefore(RegisterId reg, uint32_t step) {
  if (const std::optional<Value> value = ByConvention(reg, 0, false))
    return *value;
  const llvm::StringRef result = fetcher_.decoder.isa().conventions().result;
  uint32_t at = step;
  for (; steps_[at].parent != Step::kNone; ++spent_) {
    at = steps_[at].parent;
    const Effect* effect = EffectOf(at);
    if (--budget_ < 0) return kUnknown;
    if (effect == nullptr) continue;
    const Semantics& semantics = effect->semantics;
    if (Overlaps(semantics.updated, reg))
      return Evaluate(semantics.update, at, /*may_be_index=*/false);
    if (steps_[at].transfer.flow == Flow::kCall && Is(reg, result))
      return kUnknown;
    if (!Writes(*effect, reg)) continue;
    if (!Overlaps(effect->writes.front(), reg)) return kUnknown;
    if (semantics.load.is_known() && effect->inputs.empty())
      return Evaluate({.base = kLoadedValue}, at, /*may_be_index=*/false);
    if (!semantics.is_copy || effect->inputs.size() != 1) return kUnknown;
    return Evaluate({.base = effect->inputs.front()}, at,
                    /*may_be_index=*/false);
  }
  return ByConvention(reg, steps_[at].location, true).value_or(kUnknown);
}

Value Evaluator::Load(uint32_t step) {
  const Semantics& semantics = EffectOf(step)->semantics;
  const unsigned bytes = semantics.load.bytes;
  if (!llvm::is_contained({1U, 2U, 4U, 8U}, bytes)) return kUnknown;
  ++open_addresses_;
  const Value address =
      Evaluate(semantics.load.address, step, /*may_be_index=*/true);
  --open_addresses_;
  const Location location = image_.Wrap(address.constant);
  const bool is_signed = bytes >= 4 || semantics.sign_extends;
  if (address.is_constant()) {
    if (location >= kSlots && location < 2 * kSlots)
      return {.constant = location - kSlots};
    const std::optional<uint64_t> number =
        image_.IsConstant(location) ? image_.Read(location, bytes, is_signed)
                                    : std::nullopt;
    return number ? Value{.constant = *number}
                  : Value{.is_open = true, .is_global = true};
  }
  // A small offset from an unknown pointer is a field, or a slot of the stack.
  constexpr int64_t kLargestField = 1 << 16;
  const bool is_field =
      address.stride == 0 &&
      static_cast<uint64_t>(address.constant + kLargestField) <
          2 * kLargestField &&
      semantics.load.address.index == 0 &&
      address.constant == semantics.load.address.offset;
  if (is_field) return Reload(semantics.load, step);
  if (address.entry) return kUnknown;
  return {.entry = Value::Entry{.table = location,
                                .count = address.count,
                                .bytes = static_cast<uint8_t>(bytes),
                                .is_signed = is_signed}};
}

// Of what was spilled.
Value Evaluator::Reload(const MemoryAccess& load, uint32_t step) {
  uint64_t offset = load.address.offset;
  for (uint32_t at = steps_[step].parent; at != Step::kNone && --budget_ > 0;
       at = steps_[at].parent, ++spent_) {
    const Effect* effect = EffectOf(at);
    if (effect == nullptr) break;
    const Semantics& semantics = effect->semantics;
    if (semantics.updated == load.address.base &&
        semantics.update.base == load.address.base &&
        semantics.update.index == 0) {
      offset += semantics.update.offset;
    } else if (steps_[at].transfer.flow != Flow::kCall &&
               Writes(*effect, load.address.base)) {
      break;
    }
    const LinearValue& address = semantics.store.address;
    if (!semantics.store.is_known() || address.base != load.address.base ||
        address.index != 0 || address.offset != offset) {
      continue;
    }
    if (!semantics.is_copy || effect->inputs.size() != 1) break;
    return Evaluate({.base = effect->inputs.front()}, at,
                    /*may_be_index=*/false);
  }
  return kUnknown;
}

// From the nearest comparison or mask of the register, or of what it was
// copied, extended or shifted from.
uint32_t Evaluator::BoundBefore(RegisterId reg, uint32_t step) {
  uint32_t at = steps_[step].parent;
  for (int i = 0; i < kNearSteps && at != Step::kNone;
       ++i, at = steps_[at].parent) {
    const Effect* effect = EffectOf(at);
    if (effect == nullptr) break;
    const Semantics& semantics = effect->semantics;
    if (Overlaps(semantics.bounded, reg)) return semantics.bound;
    if (!Writes(*effect, reg)) continue;
    const bool adds = semantics.updated != 0 && semantics.update.offset != 0;
    if (effect->inputs.size() != 1 || semantics.load.is_known() || adds) break;
    reg = effect->inputs.front();
  }
  return 0;
}

std::optional<Value> Evaluator::ByConvention(RegisterId reg, Location start,
                                             bool is_at_start) const {
  const InstructionSet::Conventions conventions =
      fetcher_.decoder.isa().conventions();
  // Before the link, relocations bring whole locations.
  const std::optional<Location> table = image_.OffsetTable();
  if (is_at_start && Is(reg, conventions.entry))
    return Value{.constant = table ? start : 0};
  const Function* function = is_at_start ? image_.FunctionAt(start) : nullptr;
  const bool holds = conventions.keeps_table_pointer ||
                     (function != nullptr && function->is_stubs);
  if (!holds || !Is(reg, conventions.table_pointer)) return std::nullopt;
  return Value{.constant = table ? *table + conventions.table_offset : 0};
}

bool Evaluator::Is(RegisterId reg, llvm::StringRef name) const {
  if (name.empty() || reg >= kFirstPseudoRegister) return false;
  const llvm::MCRegisterInfo& registers =
      fetcher_.decoder.isa().target().registers();
  const auto is_named = [&](llvm::MCRegister each) {
    return name == registers.getName(each);
  };
  return llvm::any_of(registers.subregs_inclusive(reg), is_named) ||
         llvm::any_of(registers.superregs(reg), is_named);
}

bool Evaluator::Overlaps(RegisterId first, RegisterId second) const {
  return first != 0 && second != 0 && first < kFirstPseudoRegister &&
         second < kFirstPseudoRegister &&
         fetcher_.decoder.isa().target().registers().regsOverlap(first, second);
}

bool Evaluator::Writes(const Effect& effect, RegisterId reg) const {
  return llvm::any_of(effect.writes,
                      [&](RegisterId write) { return Overlaps(write, reg); });
}

}  // namespace mca
