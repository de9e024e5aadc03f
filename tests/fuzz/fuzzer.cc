// libFuzzer's entry points. The first argument, as in --hex, names the target.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

#include "absl/status/status.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/text_mutator.h"

namespace {

const mca::FuzzTarget* target = nullptr;

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  for (const mca::FuzzTarget& each : mca::kFuzzTargets) {
    if (*argc > 1 && (*argv)[1] == std::string("--") + each.name) {
      target = &each;
      return 0;
    }
  }
  std::cerr << "The first argument must name a target, as in --hex.\n";
  std::exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status fault = target->run(std::string(data, data + size));
  if (fault.ok()) return 0;
  std::cerr << "This does not hold: " << fault.message() << '\n';
  std::abort();
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most,
                               unsigned seed) {
  std::minstd_rand random(seed);
  if (!target->reads_text || random() % 3 == 0) {
    return LLVMFuzzerMutate(data, size, most);
  }
  const std::string text = mca::MutateText({data, data + size}, random);
  size = std::min(text.size(), most);
  std::copy_n(text.begin(), size, data);
  return size;
}
}
