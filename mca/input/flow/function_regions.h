#ifndef MCA_INPUT_FLOW_FUNCTION_REGIONS_H_
#define MCA_INPUT_FLOW_FUNCTION_REGIONS_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/flow/callees.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/paths.h"
#include "mca/input/flow/step.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {

// Chooses the regions of the functions of some images, and reads them in parts.
// A large function has several parts, so that its regions need not all be in
// memory at once. Threads can share it.
class FunctionRegions {
 public:
  // The arguments must outlive it.
  FunctionRegions(const Cpu& cpu, const InputOptions& options)
      : cpu_(cpu), options_(options) {}

  // An error says why there are no regions. The images must outlive this.
  absl::Status Choose(std::span<const Image* const> images,
                      const FunctionFilter& filter);

  // As in Program.
  size_t parts() const { return parts_.size(); }
  std::vector<Region> Read(size_t index, Decoder& decoder) const;
  size_t CountRegions(size_t enough) const;
  std::vector<std::string> warnings() const;

 private:
  struct Analysis {
    Flowchart chart;
    std::vector<Path> paths;  // By their first step.
  };

  // What the parts of a large function share.
  struct Shared {
    std::mutex mutex;
    std::shared_ptr<const Analysis> analysis;
    size_t unread_parts = 0;
  };

  // The regions of a function that start within some of its bytes.
  struct Part {
    const Image* image = nullptr;
    const Callees* callees = nullptr;
    const Function* function = nullptr;
    uint32_t begin = 0;  // From the function's start.
    uint32_t end = 0;
    Shared* shared = nullptr;
  };

  void Divide();
  std::string SymbolOf(const Part& part) const;
  std::shared_ptr<const Analysis> AnalysisOf(const Part& part,
                                             Fetcher& fetcher) const;
  Analysis Analyze(const Part& part, Fetcher& fetcher) const;
  std::vector<Path> FindPaths(const Part& part, Flowchart& chart,
                              Fetcher& fetcher) const;
  std::string DescribeResolver(const Part& part, Fetcher& fetcher) const;

  const Cpu& cpu_;
  const InputOptions& options_;
  RegionKind kind_ = RegionKind::kLoops;
  std::deque<Callees> callees_;
  std::deque<Shared> shared_;
  std::vector<Part> parts_;
  std::vector<std::string> resolvers_;  // Those that the filter chose.

  mutable std::mutex mutex_;  // For what follows.
  mutable std::map<const Function*, const Image*> undecoded_;
  mutable bool has_unlisted_levels_ = false;
};

}  // namespace mca

#endif  // MCA_INPUT_FLOW_FUNCTION_REGIONS_H_
