#include "mca/cpu/cpu.h"

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/model/processor_model.h"

namespace mca {
namespace {

constexpr ProcessorModel kOwnModels[] = {
    {.name = "btver2", .triple = "x86_64", .source = "file"}};

TEST(FindCpuTest, ImportsLlvmsTable) {
  const absl::StatusOr<Cpu> cpu = FindCpu({.name = "btver2"}, {});
  ASSERT_EQ(cpu.status(), absl::OkStatus());
  EXPECT_EQ(cpu->model.source, "llvm");
  EXPECT_TRUE(cpu->model.out_of_order);
  EXPECT_EQ(cpu->model.dispatch_width, 2);
  EXPECT_EQ(cpu->model.reorder_buffer_size, 64);
  EXPECT_EQ(cpu->model.register_files.size(), 2U);
}

TEST(FindCpuTest, OwnModelComesFirst) {
  EXPECT_EQ(FindCpu({.name = "btver2"}, kOwnModels).value().model.source,
            "file");
}

TEST(FindCpuTest, OwnModelServesEveryModeOfItsInstructionSet) {
  EXPECT_EQ(FindCpu({.triple = "i686", .name = "btver2"}, kOwnModels)
                .value()
                .model.source,
            "file");
}

TEST(FindCpuTest, NameChoosesTheTargetAndItsMode) {
  const auto arch_of = [](const char* name) {
    return FindCpu({.name = name}, {}).value().target->triple().getArch();
  };
  EXPECT_EQ(arch_of("neoverse-v2"), llvm::Triple::aarch64);
  EXPECT_EQ(arch_of("sifive-e76"), llvm::Triple::riscv32);
  EXPECT_EQ(arch_of("sifive-u74"), llvm::Triple::riscv64);
}

TEST(FindCpuTest, UnknownNameGetsASuggestionOnlyIfOneIsNear) {
  const auto error_of = [](const char* name) {
    return std::string(FindCpu({.name = name}, {}).status().message());
  };
  EXPECT_THAT(error_of("Neoverse_V2"), ::testing::HasSubstr("'neoverse-v2'"));
  EXPECT_EQ(error_of("qqqqqqqq"), "unknown CPU 'qqqqqqqq'");
}

}  // namespace
}  // namespace mca
