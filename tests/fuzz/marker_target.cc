#include <iterator>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "tests/fuzz/targets.h"

namespace mca {

absl::Status FuzzMarkers(std::string_view bytes) {
  static constexpr std::string_view kPieces[] = {
      "# LLVM-MCA-BEGIN\n",
      "# LLVM-MCA-END\n",
      "# LLVM-MCA-BEGIN a\n",
      "# LLVM-MCA-END a\n",
      "# LLVM-MCA-BEGIN <b>\"\xff\n",
      "# LLVM-MCA-END <b>\"\xff\n",
      "/* LLVM-MCA-BEGIN c */",
      "/* LLVM-MCA-END c */",
      "# LLVM-MCA-LATENCY 7\n",
      "# LLVM-MCA-LATENCY\n",
      "# OSACA-BEGIN\n",
      "# OSACA-END\n",
      "movl $111, %ebx\n",
      "movl $222, %ebx\n",
      ".byte 100,103,144\n",
      "movl $111, %ebx\n.byte 100,103,144\n",
      "movl $222, %ebx\n.byte 100,103,144\n",
      "movb $111, %gs:111\n",
      "movb $222, %gs:222\n",
      ".byte 0x48,0xb8\n",
      ".byte 0x66\n",
      ".byte 0x06\n",
      "imulq %rax, %rax\n",
      "addq %rbx, (%rdi) ",
      "\n",
      "1: decq %rcx\n",
      "jne 1b\n",
      "ret\n",
      ".globl f\nf:\n",
      ".p2align 4\n",
      ".rept 2\n",
      ".endr\n",
      ".macro m\n",
      ".endm\nm\n",
      ".data\n",
      ".text\n"};
  std::string text = "skylake\n";
  for (const unsigned char byte : bytes) {
    text += kPieces[byte % std::size(kPieces)];
  }
  return FuzzAssembly(text);
}

}  // namespace mca
