#ifndef MCA_WORKER_POOL_H_
#define MCA_WORKER_POOL_H_

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/options.h"
#include "mca/region_analyzer.h"

namespace mca {

// Keeps what threads have learnt about opcodes and registers from one input to
// the next: for a small block, learning it again takes longer than the
// analysis. Threads can share it.
class WorkerPool {
 public:
  struct Kind {
    bool operator==(const Kind&) const = default;

    const Cpu* cpu = nullptr;
    unsigned dialect = 0;
    bool is_overview = false;
  };

  struct Worker {
    Worker(Kind own_kind, const Options& options)
        : kind(own_kind),
          decoder(*kind.cpu),
          analyzer(*kind.cpu, options, kind.dialect) {}

    Kind kind;
    Decoder decoder;
    RegionAnalyzer analyzer;
  };

  struct GiveBack {
    void operator()(Worker* worker) const;
    WorkerPool* pool;
  };
  using Loan = std::unique_ptr<Worker, GiveBack>;

  explicit WorkerPool(Options options);

  const Options& options(bool is_overview = false) const {
    return is_overview ? overview_options_ : options_;
  }

  // For one thread's use. The CPU must outlive the pool.
  Loan Borrow(Kind kind);

 private:
  Options options_;
  Options overview_options_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace mca

#endif  // MCA_WORKER_POOL_H_
