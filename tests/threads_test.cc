// One analyzer for many threads, and many analyzers at once. With
// --config=tsan, these also look for races.

#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mca/analyzer.h"
#include "mca/input/input_options.h"
#include "mca/options.h"
#include "mca/report/report.h"
#include "tests/analyze.h"

namespace mca {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

struct Cycles : ReportSink {
  void Add(const Report& report) override {
    values.push_back(report.verdict.value().cycles_per_iteration);
  }
  std::vector<double> values;
};

// What `work` returns on each of several threads.
std::vector<std::vector<double>> OnThreads(
    const std::function<std::vector<double>(int)>& work) {
  std::vector<std::vector<double>> results(4);
  std::vector<std::jthread> threads;
  threads.reserve(results.size());
  for (int i = 0; i < std::ssize(results); ++i) {
    threads.emplace_back([&, i] { results[i] = work(i); });
  }
  threads.clear();
  return results;
}

std::vector<double> CyclesOf(const Analyzer& analyzer, std::string_view bytes) {
  Cycles cycles;
  EXPECT_EQ(analyzer.Analyze({.bytes = bytes}, cycles), absl::OkStatus());
  return cycles.values;
}

TEST(ThreadsTest, ShareAnAnalyzerForEveryKindOfText) {
  const Analyzer analyzer = Analyzer::Create(OnCpu("skylake")).value();
  EXPECT_THAT(OnThreads([&](int) {
                std::vector<double> cycles;
                for (const std::string_view text :
                     {"imulq %rax, %rax", "480fafc0\n480fafc0",
                      ".section __TEXT,__text\nimulq %rax, %rax",
                      "a0: imul rax,rax\na4: jmp 0xa0"}) {
                  cycles.push_back(CyclesOf(analyzer, text).back());
                }
                return cycles;
              }),
              Each(ElementsAre(3, 3, 3, 3)));
}

TEST(ThreadsTest, CreateAnalyzersForDifferentTargetsAtOnce) {
  static constexpr const char* kCpus[] = {"znver5", "neoverse-n1", "sifive-u74",
                                          "cortex-a55"};
  static constexpr const char* kChains[] = {"addq %rbx, %rax", "add x0, x0, x1",
                                            "add a0, a0, a1", "mul x0, x0, x1"};
  const auto work = [](int i) {
    return CyclesOf(Analyzer::Create(OnCpu(kCpus[i])).value(), kChains[i]);
  };
  const std::vector<std::vector<double>> at_once = OnThreads(work);
  EXPECT_THAT(at_once, ElementsAre(work(0), work(1), work(2), work(3)));
}

TEST(ThreadsTest, LoadModelsAtOnce) {
  EXPECT_THAT(OnThreads([](int i) {
                const std::string model = absl::StrCat(R"(
                    include "models/schema.td"
                    def : Processor<"mine", "x86_64"> { let Base = "btver2"; }
                    def : Timing<["ADD64rr"]> { let Latency = )",
                                                       i + 2, "; }");
                const Options options = {.model_file = Input{.bytes = model}};
                return CyclesOf(Analyzer::Create(options).value(),
                                "addq %rbx, %rax");
              }),
              ElementsAre(ElementsAre(2), ElementsAre(3), ElementsAre(4),
                          ElementsAre(5)));
}

}  // namespace
}  // namespace mca
