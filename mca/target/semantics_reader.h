#ifndef MCA_TARGET_SEMANTICS_READER_H_
#define MCA_TARGET_SEMANTICS_READER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/registers.h"
#include "mca/model/timing.h"
#include "mca/target/cpu.h"
#include "mca/target/machine_instruction.h"

namespace mca {

// What holds for an instruction on most CPUs of its instruction set, or on
// those that have some LLVM feature.
struct CommonBehaviour {
  Idiom idiom = Idiom::kNone;
  bool has_false_dependency = false;
  bool is_unsupported = false;
  // As bits by position in SemanticsReader::fusions().
  uint16_t fuses_first = 0;
  uint16_t fuses_second = 0;
};

// Works out what the instructions of one instruction set do. It keeps what it
// learns about each opcode, so each thread needs its own. This base class knows
// nothing, which leaves all memory accesses independent.
class SemanticsReader {
 public:
  // `cpu` must outlive the reader.
  static std::unique_ptr<SemanticsReader> Create(const Cpu& cpu);
  virtual ~SemanticsReader() = default;

  virtual void BeginRegion() {}

  // Completes an instruction that has its reads and writes.
  virtual CommonBehaviour Read(const MachineInstruction& /*source*/,
                               Instruction& /*instruction*/) {
    return {};
  }
  virtual std::span<const FusionRule> fusions() const { return {}; }
};

std::unique_ptr<SemanticsReader> MakeAArch64Semantics(const Cpu& cpu);
std::unique_ptr<SemanticsReader> MakeRiscvSemantics(const Cpu& cpu);
std::unique_ptr<SemanticsReader> MakeX86Semantics(const Cpu& cpu);

// The register of an operand, or 0 if it is something else or is not there.
RegisterId RegisterAt(const llvm::MCInst& inst, unsigned index);

// The value of a constant operand, with a hash for each symbol in it.
uint64_t ValueOf(const llvm::MCOperand& operand);

// A hash of the opcode and the constant operands.
uint64_t SignatureOf(const llvm::MCInst& inst);

// 0 if the target has none of this name.
RegisterId FindRegister(const Cpu& cpu, llvm::StringRef name);

bool HasFeature(const Cpu& cpu, llvm::StringRef name);

// A pair of instructions that the CPUs with an LLVM feature fuse. Each side is
// a list of beginnings of opcode names, separated by blanks.
struct FeatureFusion {
  llvm::StringRef feature;
  llvm::StringRef first;
  llvm::StringRef second;
  FusionRule rule;
};

// Those of `known` that a CPU has.
class FeatureFusions {
 public:
  FeatureFusions(const Cpu& cpu, std::span<const FeatureFusion> known);

  std::span<const FusionRule> rules() const { return rules_; }
  CommonBehaviour BehaviourOf(llvm::StringRef opcode) const;

 private:
  std::vector<const FeatureFusion*> fusions_;
  std::vector<FusionRule> rules_;
};

}  // namespace mca

#endif  // MCA_TARGET_SEMANTICS_READER_H_
