#include "mca/input/flow/byte_markers.h"

#include <cstddef>
#include <string_view>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "mca/isa/instruction_set.h"

namespace mca {

std::vector<MarkedBytes> FindByteMarkers(std::string_view code,
                                         const InstructionSet& isa) {
  const llvm::StringRef bytes = code;
  std::vector<MarkedBytes> found;
  for (const InstructionSet::MarkerPair& pair : isa.byte_markers()) {
    const size_t size = pair.begin.size();
    for (size_t at = bytes.find(pair.begin); at != llvm::StringRef::npos;) {
      const size_t end = bytes.find(pair.end, at);
      if (end == llvm::StringRef::npos) {
        found.push_back({at + size, bytes.size(), size, /*has_end=*/false});
        break;
      }
      // A compiler that peels an iteration copies the start marker.
      at += bytes.slice(at, end).rfind(pair.begin);
      found.push_back({at + size, end, size});
      at = bytes.find(pair.begin, end);
    }
  }
  return found;
}

}  // namespace mca
