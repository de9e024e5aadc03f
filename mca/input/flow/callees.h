#ifndef MCA_INPUT_FLOW_CALLEES_H_
#define MCA_INPUT_FLOW_CALLEES_H_

#include <mutex>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "mca/input/flow/image.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// Tells which calls of an image never return. Compilers put unrelated code
// right after one, which would otherwise make loops of code that has none. It
// keeps its answers, and threads can share it.
class Callees {
 public:
  // `image` must outlive it.
  explicit Callees(const Image& image) : image_(image) {}

  // In doubt, they do.
  bool MayReturn(Location callee, Fetcher& fetcher) const {
    return MayReturn(callee, kMostDepth, fetcher);
  }

 private:
  class Search;

  // Of calls within calls. A fixed depth gives the same answers in any order.
  static constexpr int kMostDepth = 4;

  bool MayReturn(Location callee, int depth, Fetcher& fetcher) const;

  const Image& image_;
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<std::pair<Location, int>, bool> answers_;
};

}  // namespace mca

#endif  // MCA_INPUT_FLOW_CALLEES_H_
