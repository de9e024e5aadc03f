#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mca/analyzer.h"
#include "mca/options.h"
#include "mca/report/report.h"
#include "tests/analyze.h"

namespace mca {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct CallLog : ReportSink {
  void Begin(const RunInfo& /*run*/) override { calls.emplace_back("begin"); }
  void Add(const Report& report) override {
    calls.push_back(report.region + (report.status.ok() ? "" : " failed"));
  }
  void End() override { calls.emplace_back("end"); }

  std::vector<std::string> calls;
};

constexpr std::string_view kRegions = R"(
# LLVM-MCA-BEGIN untimed
bzhiq %rax, %rbx, %rcx
# LLVM-MCA-END
# LLVM-MCA-BEGIN timed
addq %rax, %rbx
# LLVM-MCA-END
)";

TEST(AnalyzerApiTest, FailedRegionDoesNotStopTheOthersOnAnyThread) {
  const absl::StatusOr<Analyzer> analyzer =
      Analyzer::Create(OnCpu("btver2", LlvmMcaOptions()));
  ASSERT_EQ(analyzer.status(), absl::OkStatus());
  std::vector<CallLog> logs(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(logs.size());
    for (CallLog& log : logs) {
      threads.emplace_back([&] {
        EXPECT_FALSE(analyzer->Analyze({.bytes = kRegions}, log).ok());
      });
    }
  }
  EXPECT_THAT(logs, Each(::testing::Field(&CallLog::calls,
                                          ElementsAre("begin", "untimed failed",
                                                      "timed", "end"))));
}

TEST(AnalyzerApiTest, InputThatCannotBeReadGivesNoReport) {
  const Analysis analysis(OnCpu("example"), "nonsense");
  EXPECT_EQ(analysis.status().code(), absl::StatusCode::kInvalidArgument);
  EXPECT_TRUE(analysis.reports().empty());
}

TEST(AnalyzerApiTest, WhatLlvmCallsFatalIsAnError) {
  if (std::getenv("MCA_SANITIZED") != nullptr) GTEST_SKIP() << "It leaks.";
  Options options = OnCpu("i6400");
  options.cpu.features = "+nooddspreg";
  EXPECT_THAT(std::string(Analysis(options, "nop").status().message()),
              HasSubstr("requires the O32 ABI"));
  // LLVM has no disassembler for this generation.
  EXPECT_THAT(
      std::string(Analysis(OnCpu("gfx600"), "0003027e").status().message()),
      HasSubstr("not yet supported"));
}

TEST(AnalyzerApiTest, NothingIsPrinted) {
  Options options = OnCpu("btver2", LlvmMcaOptions());
  options.cpu.features = "+nonsense,+help";
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const Analysis analysis(options, ".print \"a\"\n.warning \"b\"\nnop");
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
  EXPECT_EQ(analysis.status(), absl::OkStatus());
}

TEST(AnalyzerApiTest, AResultDoesNotDependOnEarlierInputs) {
  struct Last : ReportSink {
    void Add(const Report& report) override {
      cycles = report.verdict.value().cycles_per_iteration;
    }
    double cycles = 0;
  } last;
  const Analyzer analyzer = Analyzer::Create(OnCpu("znver5")).value();
  for (const char* text : {"cmpq %rax, %rbx\nlock", "addq $1, (%rdi)"}) {
    ASSERT_EQ(analyzer.Analyze({.bytes = text}, last), absl::OkStatus());
  }
  EXPECT_EQ(last.cycles, 1);
}

TEST(AnalyzerApiTest, ZeroIterationsAreRefused) {
  Options options = OnCpu("example");
  options.run.iterations = 0;
  EXPECT_EQ(Analyzer::Create(options).status().code(),
            absl::StatusCode::kInvalidArgument);
}

TEST(AnalyzerApiTest, SectionIsPresentOnlyIfAskedFor) {
  Options options = OnCpu("example");
  options.views.summary = false;
  options.views.timeline = true;
  const Analysis analysis(options, "addq %rax, %rbx");
  EXPECT_FALSE(analysis.first().summary);
  EXPECT_FALSE(analysis.first().bottleneck_analysis);
  EXPECT_TRUE(analysis.first().timeline);
}

}  // namespace
}  // namespace mca
