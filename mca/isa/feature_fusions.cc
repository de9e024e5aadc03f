#include "mca/isa/feature_fusions.h"

#include <cstddef>
#include <cstdint>
#include <span>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/bits.h"
#include "mca/target/target.h"

namespace mca {

FeatureFusions::FeatureFusions(const llvm::MCSubtargetInfo& subtarget,
                               std::span<const FeatureFusion> known) {
  for (const FeatureFusion& fusion : known) {
    if (!HasFeature(subtarget, fusion.feature)) continue;
    fusions_.push_back(&fusion);
    rules_.push_back(fusion.rule);
  }
}

CommonBehaviour FeatureFusions::BehaviourOf(llvm::StringRef opcode) const {
  CommonBehaviour behaviour;
  for (size_t i = 0; i < fusions_.size(); ++i) {
    if (MatchesAny(opcode, fusions_[i]->first.opcodes))
      behaviour.fuses_first |= Bit(i);
    if (MatchesAny(opcode, fusions_[i]->second.opcodes))
      behaviour.fuses_second |= Bit(i);
  }
  return behaviour;
}

CommonBehaviour FeatureFusions::Check(CommonBehaviour behaviour,
                                      const Reading& reading) const {
  const auto check = [&](uint16_t& mask, auto side) {
    for (const int i : Bits(mask)) {
      const auto condition = (fusions_[i]->*side).condition;
      if (condition != nullptr && !condition(reading)) mask ^= Bit(i);
    }
  };
  check(behaviour.fuses_first, &FeatureFusion::first);
  check(behaviour.fuses_second, &FeatureFusion::second);
  return behaviour;
}

}  // namespace mca
