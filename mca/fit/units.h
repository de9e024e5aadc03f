#ifndef MCA_FIT_UNITS_H_
#define MCA_FIT_UNITS_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "mca/fit/lab.h"
#include "mca/fit/sweep.h"

namespace mca {

// A core's execution units, and which of them each form uses.
struct Units {
  struct Group {
    std::string name;
    uint32_t units = 0;
    bool is_vector = false;
  };
  // Cycles on a group, or on a unit for slow instructions, by its name.
  using Uses = std::vector<std::pair<std::string, int>>;

  std::vector<Group> groups;
  std::vector<Uses> uses;  // For each timed form.
};

// Times forms side by side: those that share units slow each other down.
Units FindUnits(const SweptForms& forms, Lab& lab, Progress progress);

}  // namespace mca

#endif  // MCA_FIT_UNITS_H_
