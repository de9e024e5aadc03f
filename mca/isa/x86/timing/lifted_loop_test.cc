#include "mca/isa/x86/timing/lifted_loop.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "llvm/MC/MCInst.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/registry.h"
#include "mca/isa/x86/timing/experiments.h"
#include "mca/isa/x86/timing/loop_writer.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using Counter = LiftedLoop::Counter;

class LiftTest : public testing::Test {
 protected:
  // The code, and a short branch back with another condition than "not equal".
  absl::StatusOr<LiftedLoop> LiftLoop(const Code& code) {
    std::vector<MachineInstruction> loop =
        X86Experiments(toolkit_).Loop(code, 1, 0);
    loop.erase(loop.end() - 2);
    loop.back().inst.getOperand(1).setImm(2);
    return Lift(loop, /*may_count_itself=*/true, toolkit_);
  }

  llvm::MCInst Add(RegisterId reg, int64_t step) {
    return toolkit_.Make("ADD64ri8", {reg, reg, step});
  }

  std::shared_ptr<const Target> target_ = Target::Create("x86_64").value();
  std::unique_ptr<const InstructionSet> isa_ = MakeInstructionSet(*target_);
  X86Toolkit toolkit_{*isa_};
  RegisterId rax_ = toolkit_.General(0);
  RegisterId rcx_ = toolkit_.General(1);
};

auto Fields(const Counter& counter) {
  return std::tuple(counter.reg, counter.origin, counter.offset, counter.step);
}

TEST_F(LiftTest, ALoopKeepsItsOwnWayOfCounting) {
  EXPECT_EQ(Fields(LiftLoop({Add(rax_, 8)})->counter),
            std::tuple(0, -1, 0, -8));
  EXPECT_EQ(Fields(LiftLoop({Add(rax_, 4),
                             toolkit_.Make("CMP64ri8", {rax_, int64_t{100}})})
                       ->counter),
            std::tuple(0, -1, 100, -4));
  const absl::StatusOr<LiftedLoop> loop =
      LiftLoop({Add(rcx_, 16), toolkit_.Make("CMP64rr", {rax_, rcx_})});
  EXPECT_EQ(Fields(loop->counter), std::tuple(0, 1, 0, 16));
  EXPECT_EQ(loop->steps.size(), 3);
  EXPECT_EQ(loop->steps.back().condition, kX86NotEqual);
}

TEST_F(LiftTest, AComparisonBeforeTheStepSeesOneStepLess) {
  const absl::StatusOr<LiftedLoop> loop =
      LiftLoop({toolkit_.Make("CMP64rr", {rax_, rcx_}),
                toolkit_.Make("LEA64r",
                              {rax_, LinearValue{.base = rax_, .offset = 8}})});
  EXPECT_EQ(Fields(loop->counter), std::tuple(1, 0, -8, 8));
}

TEST_F(LiftTest, ALoopThatDataEndsGetsACounter) {
  const absl::StatusOr<LiftedLoop> loop =
      LiftLoop({toolkit_.Make("MOV64rm", {rax_, LinearValue{.base = rax_}}),
                toolkit_.Make("TEST64rr", {rax_, rax_})});
  EXPECT_EQ(loop->counter.kind, Counter::Kind::kAdded);
  EXPECT_EQ(loop->counter.reg, 15);
  EXPECT_EQ(loop->pointers, 1);
  EXPECT_EQ(loop->events.size(), 2);
}

TEST_F(LiftTest, AGlobalKeepsItsAddressAndItsAlignment) {
  // Each of these instructions has 7 bytes.
  const auto global = [&](uint64_t next) {
    return LinearValue{.base = toolkit_.Register("RIP"), .offset = 4096 - next};
  };
  const absl::StatusOr<LiftedLoop> loop =
      LiftLoop({toolkit_.Make("MOV64rm", {rax_, global(7)}),
                toolkit_.Make("MOV64mr", {global(14), rax_})});
  EXPECT_EQ(loop->steps[0].load.address.offset,
            loop->steps[1].store.address.offset);
  EXPECT_EQ(loop->steps[0].load.address.offset % 64, 0);
}

TEST_F(LiftTest, WhatWouldLeaveTheLoopIsRefused) {
  for (const llvm::MCInst& inst :
       {toolkit_.Make("SYSCALL"), toolkit_.Make("RET64"),
        toolkit_.Make("CALL64r", {rax_}), toolkit_.Make("JMP64r", {rax_}),
        toolkit_.Make("WRGSBASE64", {rax_})}) {
    EXPECT_FALSE(LiftLoop({inst}).ok()) << isa_->NameOf(inst).str();
  }
}

TEST(SteerTest, ABranchGetsAConditionThatNeverChanges) {
  constexpr uint64_t kZero = 1 << 14;
  constexpr uint64_t kCarry = 1 << 8;
  constexpr uint8_t kBelow = 2;
  constexpr uint8_t kEqual = 4;
  const auto steer = [&](LiftedLoop::Kind kind, uint16_t steady) {
    LiftedLoop::Step branch = {.kind = kind, .condition = kEqual};
    return Steer(branch, steady) ? branch.condition : std::nullopt;
  };
  EXPECT_EQ(steer(LiftedLoop::Kind::kTaken, ConditionsThatHold(kZero)), kEqual);
  EXPECT_EQ(steer(LiftedLoop::Kind::kNotTaken, ConditionsThatHold(kZero)),
            kX86NotEqual);
  EXPECT_EQ(
      steer(LiftedLoop::Kind::kTaken,
            ConditionsThatHold(kCarry) & ConditionsThatHold(kCarry | kZero)),
      kBelow);
  EXPECT_EQ(steer(LiftedLoop::Kind::kTaken, 0), std::nullopt);
}

}  // namespace

}  // namespace mca
