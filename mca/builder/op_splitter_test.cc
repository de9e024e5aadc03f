#include "mca/builder/op_splitter.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "gtest/gtest.h"
#include "mca/builder/op.h"
#include "mca/builder/register_catalog.h"
#include "mca/builder/test_machine.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/model/timing.h"

namespace mca::test {
namespace {

constexpr int kLoadLatency = 4;

bool Reads(const Op& op, RegisterId reg) {
  return std::ranges::count(op.reads, reg, &RegisterRead::reg) != 0;
}

bool Writes(const Op& op, RegisterId reg) {
  return std::ranges::count(op.writes, reg, &RegisterWrite::reg) != 0;
}

class OpSplitterTest : public testing::Test {
 protected:
  OpSplitterTest() {
    roles_.fill(*machine_.MakeTiming(kLoadLatency, {{kLoad, 1}}));
    machine_.model.splitting.roles = roles_;
    machine_.model.out_of_order = true;
  }

  // It combines kA with the memory at kB.
  Instruction Access(bool loads, bool stores, int latency) {
    Instruction instruction =
        Compute(machine_.MakeTiming(latency, {{kP0, 1}, {kLoad, 1}}), kA, {kA});
    if (stores) instruction.writes.clear();
    instruction.reads.push_back({.reg = kB, .is_address = true});
    const MemoryAccess access = {.address = {.base = kB}, .bytes = 8};
    instruction.may_load = loads;
    instruction.may_store = stores;
    if (loads) instruction.semantics.load = access;
    if (stores) instruction.semantics.store = access;
    return instruction;
  }

  std::span<const Op> Split(const Instruction& instruction) {
    return splitter_.emplace(machine_.model, machine_.layout, registers_)
        .Split({&instruction, 1}, {});
  }

  Machine machine_;
  std::array<Timing, static_cast<size_t>(OpRole::kStackSync) + 1> roles_;
  RegisterCatalog registers_{machine_.model.register_files, machine_};
  std::optional<OpSplitter> splitter_;
};

TEST_F(OpSplitterTest, ALoadWaitsOnlyForItsAddress) {
  const std::span<const Op> ops = Split(Access(true, false, kLoadLatency + 3));
  ASSERT_EQ(ops.size(), 2);
  EXPECT_TRUE(Reads(ops[0], kB) && !Reads(ops[0], kA));
  EXPECT_TRUE(Reads(ops[1], kA) && Writes(ops[1], kA));
  EXPECT_EQ(ops[0].latency, kLoadLatency);
  EXPECT_EQ(ops[1].latency, 3);
}

TEST_F(OpSplitterTest, AnUpdateLoadsComputesAndStores) {
  const std::span<const Op> ops = Split(Access(true, true, kLoadLatency + 2));
  ASSERT_EQ(ops.size(), 4);
  EXPECT_EQ(ops[1].latency, 1);
  EXPECT_TRUE(Reads(ops[2], kB) && !Reads(ops[2], kA));
  EXPECT_TRUE(Reads(ops[3], ops[1].writes.back().reg));
  EXPECT_TRUE(ops[3].ends_instruction);
}

TEST_F(OpSplitterTest, AnUnknownAddressKeepsAnInstructionWhole) {
  Instruction instruction = Access(true, false, kLoadLatency + 3);
  instruction.semantics.load = {};
  EXPECT_EQ(Split(instruction).size(), 1);
}

TEST_F(OpSplitterTest, WriteBackIsAnOpOfItsOwnEvenWithoutSplitting) {
  machine_.model.splitting = {};
  Instruction instruction = Access(false, true, 1);
  instruction.writes.push_back({.reg = kB});
  instruction.semantics.writes_back = true;
  instruction.semantics.updated = kB;
  const std::span<const Op> ops = Split(instruction);
  ASSERT_EQ(ops.size(), 2);
  for (const Op& op : ops) EXPECT_NE(Writes(op, kB), Reads(op, kA));
}

}  // namespace
}  // namespace mca::test
