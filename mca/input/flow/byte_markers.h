#ifndef MCA_INPUT_FLOW_BYTE_MARKERS_H_
#define MCA_INPUT_FLOW_BYTE_MARKERS_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "mca/isa/instruction_set.h"

namespace mca {

// The offsets of the code between two markers.
struct MarkedBytes {
  size_t begin = 0;
  size_t end = 0;
  size_t marker_size = 0;
  bool has_end = true;  // If not, it runs to the end of the code.
};

inline constexpr std::string_view kNoEndMarker =
    "the start marker has no end marker, so all code after it is included";

// Finds the markers that are machine code, such as IACA's.
std::vector<MarkedBytes> FindByteMarkers(std::string_view code,
                                         const InstructionSet& isa);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_BYTE_MARKERS_H_
