#ifndef MCA_ISA_X86_TIMING_OUTLINE_H_
#define MCA_ISA_X86_TIMING_OUTLINE_H_

#include <string>
#include <string_view>
#include <vector>

#include "mca/model/processor_model.h"

namespace mca {

// One number or choice in a model's structure.
struct Knob {
  std::string name;  // "$name$" stands for it in the outline.
  // The probes that decide it. Without any, all loops do.
  std::string topic;
  // Of those that explain the loops equally well, the first is taken.
  std::vector<std::string> choices;
  // Its value at first, given the model to start from. Otherwise the first.
  int (*inherit)(const ProcessorModel&) = nullptr;
};

// A model file that leaves open the knobs, and likewise Width, Units,
// Inherited, Timings, Idioms and Alu, which is the widest group of integer
// units.
std::string_view X86Outline();
std::vector<Knob> X86Knobs();

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_OUTLINE_H_
