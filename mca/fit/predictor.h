#ifndef MCA_FIT_PREDICTOR_H_
#define MCA_FIT_PREDICTOR_H_

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "mca/builder/instr_builder.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/describer.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/instruction.h"
#include "mca/sim/simulator.h"

namespace mca {

// A loop's cycles by a model, without the verdict's explanations. Each thread
// needs its own.
class Predictor {
 public:
  // `cpu` must outlive it.
  explicit Predictor(const Cpu& cpu)
      : describer_(cpu), builder_(cpu.model, *cpu.target) {}

  std::optional<double> CyclesOf(std::span<const MachineInstruction> loop) {
    std::vector<Instruction> instructions(loop.size());
    describer_.BeginRegion();
    for (size_t i = 0; i < loop.size(); ++i) {
      if (!describer_.Describe(loop[i], instructions[i])) return std::nullopt;
    }
    const absl::StatusOr<SteadyState> state =
        FindSteadyState(builder_.Build(instructions));
    return state.ok() ? std::optional(state->cycles_per_iteration)
                      : std::nullopt;
  }

 private:
  Describer describer_;
  InstrBuilder builder_;
};

}  // namespace mca

#endif  // MCA_FIT_PREDICTOR_H_
