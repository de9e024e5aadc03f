#include "mca/fit/calibration.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "llvm/ADT/StringRef.h"
#include "mca/cpu/cpu.h"
#include "mca/fit/predictor.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/opcode_names.h"
#include "mca/model/bits.h"
#include "mca/model/builtin_models.h"
#include "mca/region_timer.h"
#include "mca/report/report.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

// What the probes use, and a little more. A full sweep would take a minute.
constexpr llvm::StringRef kFewOpcodes =
    "{ADD,SUB,AND,OR,XOR,CMP,TEST,ADC,IMUL,SHL,SHR,MOV,MOVZX,MOVSX,LEA,CMOV,"
    "DEC,PUSH,POP,XADD,POPCNT}{8,16,32,64}* "
    "JCC* SETCC* NOOP* LOCK_PREFIX MOV{AP,UP,S}[SD]* MOV{QI2,PQI,DI2}* "
    "{ADD,MUL}[PS][SD]* CVTDQ2PS* "
    "P{ADDD,AND,XOR,SHUFD,UNPCKLWD,SRLD,MADDWD}r*";

bool Has(llvm::StringRef opcode) {
  return MatchesAny(opcode, kFewOpcodes) &&
         !MatchesAny(opcode, "*_EVEX *_N[DF]*");
}

// A built-in model stands in for the hardware.
class SimulatedCpu : public RegionTimer {
 public:
  SimulatedCpu(const char* name, double noise)
      : cpu_(FindCpu({.triple = "x86_64", .name = name}, BuiltinModels())
                 .value()),
        noise_(noise) {}

  absl::StatusOr<Measurement> Time(std::span<const MachineInstruction> region,
                                   const Target& target) override {
    for (const MachineInstruction& instruction : region) {
      const auto [entry, is_new] =
          has_.try_emplace(instruction.inst.getOpcode());
      if (is_new) entry->second = Has(target.opcodes().getName(entry->first));
      if (!entry->second) return absl::UnimplementedError("it lacks this");
    }
    const uint64_t random = Mix(++calls_, 0);
    if (noise_ != 0 && random % 20 == 0)
      return absl::AbortedError("it is busy");
    const double error =
        noise_ * (static_cast<double>(random >> 8 & 255) / 128 - 1);
    return Measurement{.cycles =
                           predictor_.CyclesOf(region).value() * (1 + error)};
  }

 private:
  Cpu cpu_;
  Predictor predictor_{cpu_};
  double noise_;
  uint64_t calls_ = 0;
  absl::flat_hash_map<unsigned, bool> has_;
};

absl::StatusOr<Calibration> Learn(RegionTimer& cpu, const char* start) {
  return Calibrate(
      {.start = {.name = start}, .fitted_loops = 60, .checked_loops = 60}, cpu,
      cpu, [](std::string_view /*stage*/, double /*done*/) {});
}

TEST(CalibrationTest, RecoversAWideCoreFromANarrowOne) {
  SimulatedCpu cpu("znver3", 0);
  const absl::StatusOr<Calibration> result = Learn(cpu, "haswell");
  ASSERT_TRUE(result.ok()) << result.status();
  EXPECT_LT(result->error, 0.04);
  EXPECT_GT(result->start_error, 0.25);
  EXPECT_THAT(result->model_file, HasSubstr("DispatchWidth = 6;  // [timed]"));
  EXPECT_THAT(result->model_file,
              HasSubstr("Load = MicroOp<4, Read>;  // [timed]"));
  EXPECT_THAT(
      result->model_file,
      ContainsRegex(
          "Latency = 3, Uops = 1, Uses = .Use<\"Multiplier\">. in[^;]*IMUL"));
}

TEST(CalibrationTest, RecoversANarrowCoreThroughNoise) {
  SimulatedCpu cpu("skylake", 0.01);
  const absl::StatusOr<Calibration> result = Learn(cpu, "znver5");
  ASSERT_TRUE(result.ok()) << result.status();
  EXPECT_LT(result->error, 0.05);
  EXPECT_GT(result->start_error, 0.25);
  EXPECT_THAT(result->model_file, HasSubstr("DispatchWidth = 4;  // [timed]"));
  EXPECT_THAT(result->model_file,
              HasSubstr("PointerChaseGain = 1;  // [timed]"));
  EXPECT_THAT(result->model_file, HasSubstr("RenamedBytes = 0;  // [timed]"));
}

TEST(CalibrationTest, ACpuThatIsAlwaysBusyGivesNoModel) {
  struct : RegionTimer {
    absl::StatusOr<Measurement> Time(
        std::span<const MachineInstruction> /*region*/,
        const Target& /*target*/) override {
      return absl::AbortedError("it is busy");
    }
  } cpu;
  EXPECT_TRUE(absl::IsAborted(Learn(cpu, "haswell").status()));
  EXPECT_THAT(std::string(Learn(cpu, "neoverse-n1").status().message()),
              HasSubstr("x86-64"));
}

}  // namespace

}  // namespace mca
