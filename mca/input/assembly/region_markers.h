#ifndef MCA_INPUT_ASSEMBLY_REGION_MARKERS_H_
#define MCA_INPUT_ASSEMBLY_REGION_MARKERS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "mca/input/flow/step.h"

namespace mca {

struct MarkedRange {
  std::string name;
  Range range;
  // Those of its markers in the text, where they are there.
  std::optional<size_t> begin_offset;
  std::optional<size_t> end_offset;
  bool has_begin = true;  // If not, it is all code before a lone end marker.
};

// Pairs the markers of one kind into regions, which may nest and overlap. A
// marker's `index` is that of the instruction after it.
class RegionMarkers {
 public:
  absl::Status Begin(std::string_view name, uint32_t index,
                     std::optional<size_t> offset);
  // Without a name, it ends the only open region.
  absl::Status End(std::string_view name, uint32_t index,
                   std::optional<size_t> offset);

  // In the order in which they began. Those still open end at `index`.
  std::vector<MarkedRange> Finish(uint32_t index) &&;

 private:
  std::vector<MarkedRange> regions_;
  absl::flat_hash_map<std::string, size_t> open_;
};

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_REGION_MARKERS_H_
