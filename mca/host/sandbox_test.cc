#include "mca/host/sandbox.h"

#include <cstdlib>
#include <string_view>

#include "gtest/gtest.h"
#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"

namespace mca {
namespace {

using namespace std::string_view_literals;

class SandboxTest : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("MCA_SANITIZED") != nullptr)
      GTEST_SKIP() << "a sanitizer makes system calls of its own";
  }

  static Ending EndingOf(std::string_view code) {
    const LiftedLoop loop;
    return RunConfined(code, kCodeStart, mca::Setup(loop, 1),
                       [](const Guest& guest) { guest.Run(1); });
  }
};

TEST_F(SandboxTest, APageAppearsWhenItIsTouched) {
  // mov 0x40000000, %eax; ret
  EXPECT_EQ(EndingOf("\x8b\x04\x25\x00\x00\x00\x40\xc3"sv), Ending::kFinished);
}

TEST_F(SandboxTest, MemoryIsLimited) {
  // mov $0x40000000, %eax; 1: mov (%rax), %ecx; add $4096, %eax; jmp 1b
  EXPECT_EQ(
      EndingOf("\xb8\x00\x00\x00\x40\x8b\x08\x05\x00\x10\x00\x00\xeb\xf7"sv),
      Ending::kOutOfPages);
}

TEST_F(SandboxTest, TheCodeCanMakeNoSystemCallThatItsHandlerCan) {
  // mov $231, %eax, which is exit_group; xor %edi, %edi; syscall
  EXPECT_EQ(EndingOf("\xb8\xe7\x00\x00\x00\x31\xff\x0f\x05"sv),
            Ending::kSystemCall);
}

TEST_F(SandboxTest, TheCodeCannotChangeItself) {
  // mov %eax, (%rip); ret
  EXPECT_EQ(EndingOf("\x89\x05\x00\x00\x00\x00\xc3"sv), Ending::kFault);
}

TEST_F(SandboxTest, EachWayToFailHasItsEnding) {
  EXPECT_EQ(EndingOf("\x0f\x0b"), Ending::kUnknownInstruction);
  EXPECT_EQ(EndingOf("\xcc"), Ending::kTrap);
  EXPECT_EQ(EndingOf("\x31\xc9\xf7\xf1"),
            Ending::kArithmeticFault);  // By zero.
  EXPECT_EQ(EndingOf("\xeb\xfe"), Ending::kTimeout);
}

}  // namespace

}  // namespace mca
