#include "mca/worker_pool.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "mca/options.h"
#include "mca/report/views.h"

namespace mca {

WorkerPool::WorkerPool(Options options)
    : options_(std::move(options)), overview_options_(options_) {
  overview_options_.views = kVerdictOnly;
}

WorkerPool::Loan WorkerPool::Borrow(Kind kind) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(idle_, kind, &Worker::kind);
  if (found == idle_.end()) {
    lock.unlock();
    return {new Worker(kind, options(kind.is_overview)), {this}};
  }
  Loan loan(found->release(), {this});
  idle_.erase(found);
  return loan;
}

void WorkerPool::GiveBack::operator()(Worker* worker) const {
  const std::scoped_lock lock(pool->mutex_);
  pool->idle_.emplace_back(worker);
}

}  // namespace mca
