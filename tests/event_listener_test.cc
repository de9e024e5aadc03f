// On the CPU of models/example.td, unless a test names another.

#include "mca/sim/event_listener.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mca/model/bits.h"
#include "mca/model/resource_layout.h"
#include "mca/model/stall.h"
#include "mca/options.h"
#include "mca/report/views.h"
#include "tests/analyze.h"

namespace mca {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using ::testing::StartsWith;

// Instructions are written as "iteration.index".
struct Log : EventListener {
  Log(std::string_view text, uint32_t iterations,
      Options options = OnCpu("example")) {
    options.run.iterations = iterations;
    options.run.listener = this;
    const Analysis analysis(options, text);
    EXPECT_EQ(analysis.status(), absl::OkStatus());
    total_cycles = analysis.first().summary.value().cycles;
  }

  void OnSimulationBegin(const ResourceLayout& resources) override {
    layout = &resources;
  }
  void OnCycleBegin(uint64_t cycle) override {
    EXPECT_EQ(cycle, ended_cycles);
    now = cycle;
  }
  void OnCycleEnd(uint64_t cycle) override {
    EXPECT_EQ(cycle, now);
    ++ended_cycles;
  }
  void OnStage(InstructionRef instruction, Stage stage) override {
    stages[Name(instruction)].emplace_back(stage, now);
  }
  void OnStall(InstructionRef instruction, Stall stall) override {
    stalls.emplace_back(Name(instruction), stall);
  }
  void OnPressure(const PressureEvent& event) override {
    EXPECT_FALSE(event.instructions.empty());
    pressure.emplace_back(event.cause, Names(event.busy_resources));
  }
  void OnUnitTaken(InstructionRef instruction, int unit,
                   uint32_t cycles) override {
    units.push_back(absl::StrCat(now, ": ", Name(instruction), " takes ",
                                 UnitName(unit), " for ", cycles));
  }
  void OnUnitFreed(int unit) override {
    units.push_back(absl::StrCat(now, ": ", UnitName(unit), " is free"));
  }
  void OnBuffersReserved(InstructionRef instruction, uint64_t mask) override {
    buffers.push_back(
        absl::StrCat(now, ": ", Name(instruction), " enters ", Names(mask)));
  }
  void OnBuffersReleased(InstructionRef instruction, uint64_t mask) override {
    buffers.push_back(
        absl::StrCat(now, ": ", Name(instruction), " leaves ", Names(mask)));
  }

  static std::string Name(InstructionRef instruction) {
    return absl::StrCat(instruction.iteration, ".", instruction.index);
  }
  std::string Names(uint64_t resources) const {
    std::string names;
    for (const int bit : Bits(resources))
      names += (*layout)[bit].resource->name;
    return names;
  }
  std::string UnitName(int unit) const {
    return Names(Bit(layout->ResourceOfUnit(unit)));
  }

  const ResourceLayout* layout = nullptr;
  uint64_t now = 0;
  uint64_t ended_cycles = 0;
  uint64_t total_cycles = 0;
  std::map<std::string, std::vector<std::pair<Stage, int>>> stages;
  std::vector<std::pair<std::string, Stall>> stalls;
  std::vector<std::pair<PressureEvent::Cause, std::string>> pressure;
  std::vector<std::string> units;
  std::vector<std::string> buffers;
};

constexpr std::string_view kChain = "imulq %rcx, %rax";
constexpr std::string_view kIndependent = "imulq $3, %rcx, %rax";

Options WithBottlenecks(Options options = OnCpu("example")) {
  options.views.bottleneck_analysis = Shown::kYes;
  return options;
}

TEST(EventListenerTest, SeesEveryCycleOfARunThatWouldBeSkipped) {
  const Log log(kChain, 2000);
  EXPECT_EQ(log.ended_cycles, log.total_cycles);
  EXPECT_EQ(log.stages.size(), 2000U);
}

TEST(EventListenerTest, DoesNotChangeTheResult) {
  EXPECT_EQ(Log(kChain, 100).total_cycles,
            Analysis(OnCpu("example"), kChain).first().summary.value().cycles);
}

TEST(EventListenerTest, ConsumerPassesThroughEachStageInOrder) {
  // Its producer issues in cycle 1, and both take 3 cycles.
  EXPECT_THAT(Log(kChain, 2).stages.at("1.0"),
              ElementsAre(Pair(Stage::kDispatched, 0), Pair(Stage::kPending, 1),
                          Pair(Stage::kReady, 4), Pair(Stage::kIssued, 4),
                          Pair(Stage::kExecuted, 7), Pair(Stage::kRetired, 8)));
}

TEST(EventListenerTest, InOrderCoreHasNoPendingStage) {
  const Log log("mul x0, x0, x1", 50, OnCpu("cortex-a55"));
  EXPECT_EQ(log.ended_cycles, log.total_cycles);
  std::vector<Stage> stages;
  for (const auto& [stage, cycle] : log.stages.at("49.0")) {
    stages.push_back(stage);
  }
  EXPECT_THAT(stages,
              ElementsAre(Stage::kDispatched, Stage::kReady, Stage::kIssued,
                          Stage::kExecuted, Stage::kRetired));
}

TEST(EventListenerTest, StallNamesTheInstructionInEachCycle) {
  Options options = OnCpu("example");
  options.cpu.overrides.load_queue_size = 1;
  // The first load retires in cycle 5.
  const Log log("movl (%rsi), %eax", 2, options);
  EXPECT_EQ(log.stalls.size(), 5U);
  EXPECT_THAT(log.stalls, Each(Pair("1.0", Stall::kLoadQueue)));
}

TEST(EventListenerTest, UnitIsFreedAfterItsCycles) {
  EXPECT_THAT(
      Log("divl %ecx", 1).units,
      ElementsAre("0: 0.0 takes Divider for 12", "12: Divider is free"));
}

TEST(EventListenerTest, BuffersNameTheInstructionFromDispatchToIssue) {
  EXPECT_THAT(Log("movq (%rsi), %rax\naddq %rax, %rbx", 1).buffers,
              ElementsAre("0: 0.0 enters Memory", "0: 0.1 enters Alu",
                          "1: 0.0 leaves Memory", "4: 0.1 leaves Alu"));
}

TEST(EventListenerTest, ResourcePressureCarriesTheBusyUnits) {
  const Log log(kIndependent, 50, WithBottlenecks());
  EXPECT_FALSE(log.pressure.empty());
  EXPECT_THAT(log.pressure,
              Each(Pair(PressureEvent::Cause::kResources, StartsWith("Alu1"))));
}

TEST(EventListenerTest, ChainRaisesRegisterPressure) {
  EXPECT_THAT(Log(kChain, 50, WithBottlenecks()).pressure,
              Contains(Pair(PressureEvent::Cause::kRegisterDependencies, "")));
}

TEST(EventListenerTest, AliasingRaisesMemoryPressure) {
  Options options = WithBottlenecks();
  options.cpu.overrides.assumes_no_alias = false;
  EXPECT_THAT(Log("movq (%rsi), %rax\nmovq %rbx, (%rdi)", 50, options).pressure,
              Contains(Pair(PressureEvent::Cause::kMemoryDependencies, "")));
}

TEST(EventListenerTest, NoPressureIsRaisedWithoutTheAnalysis) {
  EXPECT_THAT(Log(kIndependent, 50).pressure, IsEmpty());
}

}  // namespace
}  // namespace mca
