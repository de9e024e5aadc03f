#ifndef MCA_ISA_X86_TIMING_PROBES_H_
#define MCA_ISA_X86_TIMING_PROBES_H_

#include <random>
#include <string>
#include <vector>

namespace mca {

// The body of a loop that shows something about a core's structure.
struct Probe {
  std::string topic;
  std::string text;  // AT&T's syntax, with ';' between the instructions.
};

std::vector<Probe> X86Probes();

// A body such as a compiler might write.
std::string RandomX86Body(std::mt19937& random);

}  // namespace mca

#endif  // MCA_ISA_X86_TIMING_PROBES_H_
