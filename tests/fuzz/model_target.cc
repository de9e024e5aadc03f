#include <string_view>

#include "absl/status/status.h"
#include "mca/input/input_options.h"
#include "mca/options.h"
#include "tests/fuzz/invariants.h"
#include "tests/fuzz/targets.h"

namespace mca {

absl::Status FuzzModel(std::string_view bytes) {
  // Something for each part of the schema to act on.
  static constexpr std::string_view kLoop = R"(
    1: movq (%rsi,%rcx,8), %rax
    imulq %rax, %rbx
    addq %rbx, 8(%rdi)
    movq %rbx, %r8
    xorl %edx, %edx
    divl %ecx
    pushq %rax
    vaddps (%rsp), %ymm0, %ymm0
    popq %rax
    cmpq %r9, %rcx
    jne 1b)";
  Options options = {.model_file = Input{.bytes = bytes}, .views = kEveryView};
  options.run.iterations = 12;
  options.views.what_if = bytes.size() % 4 == 0;
  return RunWithAndWithoutSkipping(options, kLoop).fault;
}

}  // namespace mca
