// What the builder works out before the first cycle, seen through the verdict.
// Each figure follows by counting from the model's numbers.

#include <algorithm>
#include <string>

#include "gtest/gtest.h"
#include "mca/options.h"
#include "tests/analyze.h"

namespace mca {
namespace {

// Semicolons separate the instructions.
double CyclesOn(const char* cpu, std::string text) {
  std::ranges::replace(text, ';', '\n');
  const Analysis analysis(OnCpu(cpu), text);
  EXPECT_TRUE(analysis.status().ok()) << analysis.status();
  return analysis.first().verdict.value().cycles_per_iteration;
}

// a[i] = a[i - distance] * x: 9 cycles to forward, and 3 to multiply.
double Recurrence(int distance) {
  return CyclesOn("znver5",
                  "top: vmulsd " + std::to_string(-8 * distance) +
                      "(%rdi,%rax,8), %xmm1, %xmm0;"
                      "vmovsd %xmm0, (%rdi,%rax,8); incq %rax; jne top");
}

TEST(MemoryDependencyTest, ARecurrenceIsSharedByItsDistance) {
  for (const int distance : {1, 2, 3, 4})
    EXPECT_DOUBLE_EQ(Recurrence(distance), 12.0 / distance);
}

TEST(MemoryDependencyTest, ReadingAheadOfTheStoresWaitsForNothing) {
  EXPECT_DOUBLE_EQ(Recurrence(0), 1);
  EXPECT_DOUBLE_EQ(Recurrence(-1), 1);
}

TEST(MemoryDependencyTest, AddressesAreFollowedThroughCopies) {
  EXPECT_DOUBLE_EQ(CyclesOn("znver5",
                            "top: leaq 8(%rdi), %rsi;"
                            "vmulsd (%rsi), %xmm1, %xmm0;"
                            "vmovsd %xmm0, 8(%rdi); decq %rcx; jne top"),
                   12);
}

TEST(SplittingTest, AChainDoesNotWaitForItsMemoryOperand) {
  for (const char* cpu : {"ivybridge", "haswell", "skylake", "znver5"})
    EXPECT_DOUBLE_EQ(CyclesOn(cpu, "imulq (%rdi), %rax"), 3) << cpu;
}

TEST(SplittingTest, AnUpdateInMemoryTakesTheForwardAndOneCycle) {
  for (const char* update : {"addq %rax, (%rdi)", "addq $1, (%rdi)"}) {
    EXPECT_DOUBLE_EQ(CyclesOn("haswell", update), 5 + 1) << update;
    EXPECT_DOUBLE_EQ(CyclesOn("skylake", update), 4 + 1) << update;
  }
}

TEST(SplittingTest, AStoresNewAddressDoesNotWaitForItsData) {
  const std::string update = "ldr q0, [x0]; fmul v0.4s, v0.4s, v1.4s;";
  for (const char* cpu : {"neoverse-n1", "neoverse-v2", "apple-m1"}) {
    EXPECT_LE(CyclesOn(cpu, update + "str q0, [x0], #16"),
              CyclesOn(cpu, update + "str q0, [x0]; add x0, x0, #16"))
        << cpu;
  }
}

TEST(CallTest, CalleesRunOneAfterAnother) {
  for (const char* cpu : {"btver2", "skylake", "znver5"})
    EXPECT_DOUBLE_EQ(CyclesOn(cpu, "call f; call g"), 2 * 100) << cpu;
  EXPECT_DOUBLE_EQ(CyclesOn("neoverse-v2", "bl f"), 100);
}

TEST(AtomicsTest, UpdatesOfDifferentPlacesDoNotOverlap) {
  const std::string two = "lock addq $1, (%rdi); xchgq %rax, 64(%rdi)";
  EXPECT_DOUBLE_EQ(CyclesOn("znver5", two), 2 * 20);
  EXPECT_DOUBLE_EQ(CyclesOn("sapphirerapids", two), 2 * 19);
}

TEST(FrontEndTest, StraightCodeIsPredecodedSixteenBytesAtATime) {
  // Seven bytes each.
  EXPECT_DOUBLE_EQ(CyclesOn("skylake", "movq $1, %rax; movq $2, %rbx"),
                   14.0 / 16);
}

TEST(FrontEndTest, ALengthChangingPrefixCostsNothingInALoop) {
  EXPECT_GE(CyclesOn("skylake", "addw $1000, %bx; decq %rcx"), 3);
  EXPECT_DOUBLE_EQ(
      CyclesOn("skylake", "top: addw $1000, %bx; decq %rcx; jne top"), 1);
}

TEST(ConditionalMoveTest, AboveNeedsAMicroOpMoreUpToHaswell) {
  for (const char* cpu : {"ivybridge", "haswell"}) {
    EXPECT_DOUBLE_EQ(CyclesOn(cpu, "cmpl %ebx, %eax; cmovel %ebx, %eax"), 3);
    EXPECT_DOUBLE_EQ(CyclesOn(cpu, "cmpl %ebx, %eax; cmoval %ebx, %eax"), 4);
  }
}

}  // namespace
}  // namespace mca
