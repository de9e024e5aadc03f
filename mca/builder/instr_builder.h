#ifndef MCA_BUILDER_INSTR_BUILDER_H_
#define MCA_BUILDER_INSTR_BUILDER_H_

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "mca/builder/block.h"
#include "mca/builder/op.h"
#include "mca/builder/op_splitter.h"
#include "mca/builder/operand_builder.h"
#include "mca/builder/resource_plan.h"
#include "mca/model/instruction.h"
#include "mca/model/processor_model.h"
#include "mca/model/registers.h"
#include "mca/model/resource_layout.h"
#include "mca/model/timing.h"

namespace mca {

// Decides, once for each instruction of a region, whatever does not depend on
// time. It keeps what it learns about timings and registers for later regions,
// so each thread needs its own.
class InstrBuilder {
 public:
  // Both must outlive the builder, as must every Timing that it is shown.
  InstrBuilder(const ProcessorModel& model, const RegisterHierarchy& hierarchy);

  // The block must not outlive the builder. Its bindings, if the model has any,
  // are valid until the next call.
  Block Build(std::span<const Instruction> instructions);

  // The uses that are left once those of enclosing groups are taken out.
  std::vector<ResourceUse> DemandsOf(const Timing& timing);

 private:
  struct SharedPlan {
    ResourcePlan plan;
    // Its copies for each unit, if the model binds ops to units at dispatch.
    std::vector<SharedPlan*> bound;
    std::vector<Binding> bindings;
    // The last block that used it, and its index there.
    uint64_t block = 0;
    uint16_t index = 0;
  };

  SharedPlan& PlanOf(const Timing& timing);
  SharedPlan& Share(ResourcePlan plan);
  void AddPlan(SharedPlan& shared, Block& block) const;
  void Describe(const Op& source, InstrDesc& op, Block& block);
  void AddFrontEnd(std::span<const Instruction> instructions,
                   Block& block) const;

  const ProcessorModel& model_;
  ResourceLayout layout_;
  OperandBuilder operands_;
  OpSplitter splitter_;
  std::deque<SharedPlan> plans_;
  absl::flat_hash_map<const Timing*, SharedPlan*> plan_of_timing_;
  uint64_t blocks_built_ = 0;
};

}  // namespace mca

#endif  // MCA_BUILDER_INSTR_BUILDER_H_
