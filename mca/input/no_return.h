#ifndef MCA_INPUT_NO_RETURN_H_
#define MCA_INPUT_NO_RETURN_H_

#include <string_view>

namespace mca {

// Whether a symbol is a function of the C, C++ or Rust library that never
// returns. Compilers put unrelated code right after a call of one.
bool NeverReturns(std::string_view symbol);

}  // namespace mca

#endif  // MCA_INPUT_NO_RETURN_H_
