#include "mca/target/nearest_name.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "llvm/ADT/StringRef.h"

namespace mca {

std::string SuggestNearest(std::string_view typed,
                           std::span<const std::string_view> names) {
  // The share of the characters of both that they do not have in common.
  constexpr double kFarthest = 0.45;
  std::string_view nearest;
  double least = kFarthest;
  for (const std::string_view name : names) {
    const size_t size = typed.size() + name.size();
    const unsigned edits = llvm::StringRef(typed).edit_distance_insensitive(
        name, /*AllowReplacements=*/false, size / 2 + 1);
    const double share = edits / static_cast<double>(size);
    if (share < least) {
      nearest = name;
      least = share;
    }
  }
  return nearest.empty() ? ""
                         : "; did you mean '" + std::string(nearest) + "'?";
}

}  // namespace mca
