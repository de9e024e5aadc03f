// If the cycle loop allocated, a longer run would allocate more.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <string_view>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "mca/options.h"
#include "tests/analyze.h"

namespace {

std::atomic<int64_t> allocations = 0;

void* Counted(void* memory) {
  if (memory == nullptr) std::abort();
  ++allocations;
  return memory;
}

}  // namespace

// The other forms of new and delete are defined in terms of these.
void* operator new(size_t size) { return Counted(std::malloc(size + 1)); }
void* operator new(size_t size, std::align_val_t alignment) {
  const auto step = static_cast<size_t>(alignment);
  return Counted(std::aligned_alloc(step, (size / step + 1) * step));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

namespace mca {
namespace {

constexpr std::string_view kX86 = R"(
    movq (%rsi), %rax
    imulq %rax, %rbx
    addq %rbx, 8(%rdi)
    movq %rbx, %rcx
    xorl %edx, %edx
    divl %ecx
    addq $8, %rsi)";
constexpr std::string_view kArm = R"(
    ldp x2, x3, [x0], #16
    madd x4, x2, x3, x4
    str x4, [x1])";

int64_t AllocationsOf(Options options, std::string_view text,
                      uint32_t iterations) {
  options.run.iterations = iterations;
  options.run.skips_periods = false;
  const int64_t before = allocations;
  EXPECT_EQ(Analysis(options, text).status(), absl::OkStatus());
  return allocations - before;
}

void ExpectNoAllocationInTheLoop(const Options& options,
                                 std::string_view text) {
  // The first run also sets up LLVM's target.
  EXPECT_GT(AllocationsOf(options, text, 1), 0);
  EXPECT_EQ(AllocationsOf(options, text, 20'000),
            AllocationsOf(options, text, 1));
}

TEST(AllocationTest, OutOfOrderCycleLoopAllocatesNothing) {
  ExpectNoAllocationInTheLoop(OnCpu("skylake"), kX86);
  ExpectNoAllocationInTheLoop(OnCpu("znver4", LlvmMcaOptions()), kX86);
}

TEST(AllocationTest, InOrderCycleLoopAllocatesNothing) {
  ExpectNoAllocationInTheLoop(OnCpu("cortex-a55"), kArm);
  ExpectNoAllocationInTheLoop(OnCpu("cortex-a55", LlvmMcaOptions()), kArm);
}

// Histograms and the list of dependencies grow until each entry has been seen.
TEST(AllocationTest, ViewsStopAllocatingOnceWarm) {
  Options options = OnCpu("skylake");
  options.views.dispatch_statistics = true;
  options.views.scheduler_statistics = true;
  options.views.bottleneck_analysis = Shown::kYes;
  AllocationsOf(options, kX86, 1);
  EXPECT_EQ(AllocationsOf(options, kX86, 20'000),
            AllocationsOf(options, kX86, 2'000));
}

}  // namespace
}  // namespace mca
