#ifndef MCA_HOST_QUANTILE_H_
#define MCA_HOST_QUANTILE_H_

#include <algorithm>
#include <span>

namespace mca {

// The value that `share` of `values` are below. It reorders them.
inline double Quantile(std::span<double> values, double share) {
  const auto at =
      values.begin() +
      static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace mca

#endif  // MCA_HOST_QUANTILE_H_
