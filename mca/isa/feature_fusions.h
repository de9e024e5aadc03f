#ifndef MCA_ISA_FEATURE_FUSIONS_H_
#define MCA_ISA_FEATURE_FUSIONS_H_

#include <span>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/reading.h"
#include "mca/isa/semantics_reader.h"
#include "mca/model/pipeline_model.h"

namespace mca {

// A pair of instructions that the CPUs with an LLVM feature fuse.
struct FeatureFusion {
  struct Side {
    llvm::StringRef opcodes;  // As for MatchesAny().
    bool (*condition)(const Reading&) = nullptr;
  };

  llvm::StringRef feature;
  Side first;
  Side second;
  FusionRule rule;
};

// Those of `known` that a CPU has.
class FeatureFusions {
 public:
  FeatureFusions(const llvm::MCSubtargetInfo& subtarget,
                 std::span<const FeatureFusion> known);

  std::span<const FusionRule> rules() const { return rules_; }
  // What the opcode can take part in.
  CommonBehaviour BehaviourOf(llvm::StringRef opcode) const;
  // What of that is left with these operands.
  CommonBehaviour Check(CommonBehaviour behaviour,
                        const Reading& reading) const;

 private:
  std::vector<const FeatureFusion*> fusions_;
  std::vector<FusionRule> rules_;
};

}  // namespace mca

#endif  // MCA_ISA_FEATURE_FUSIONS_H_
