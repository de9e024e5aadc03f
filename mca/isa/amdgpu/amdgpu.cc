// AMD GPUs do not interlock on memory results. They count the unfinished
// instructions of four kinds, and s_waitcnt waits for those counts to fall.

#include "mca/isa/amdgpu/amdgpu.h"

#include <cstdint>
#include <memory>

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/TargetParser/TargetParser.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

enum Counter : uint8_t {
  kVectorMemory,
  kExport,
  kScalarOrShared,
  kVectorStore
};

// Bits of MCInstrDesc::TSFlags, whose header LLVM does not install. A test
// checks what follows from them against the names of all opcodes.
constexpr uint64_t kBuffer = Bit(17) | Bit(18);
constexpr uint64_t kScalarMemory = Bit(19);
constexpr uint64_t kImage = Bit(20);
constexpr uint64_t kExports = Bit(23);
constexpr uint64_t kFlat = Bit(24);
constexpr uint64_t kDataShare = Bit(25);
constexpr uint64_t kCountsAsShared = Bit(34);
constexpr uint64_t kAtomicWithoutResult = Bit(57);
constexpr uint64_t kAtomicWithResult = Bit(58);
constexpr uint64_t kGlobalWaveSync = Bit(61);

uint8_t RaisedCounters(const llvm::MCInstrDesc& desc, unsigned generation) {
  const auto is = [&](uint64_t flags) { return (desc.TSFlags & flags) != 0; };
  const bool counts_stores_apart = generation >= 10;
  const bool returns_data = desc.mayLoad() && !is(kAtomicWithoutResult);
  if (is(kDataShare) && is(kCountsAsShared)) {
    return Bit(kScalarOrShared) | (is(kGlobalWaveSync) ? Bit(kExport) : 0);
  }
  if (is(kFlat)) {
    return Bit(kScalarOrShared) |
           Bit(!counts_stores_apart || returns_data ? kVectorMemory
                                                    : kVectorStore);
  }
  if (is(kBuffer | kImage)) {
    const bool is_query = is(kImage) && !desc.mayLoad() && !desc.mayStore();
    uint8_t raised = desc.mayStore() ? Bit(kVectorStore) : 0;
    if (!counts_stores_apart || returns_data || is_query) {
      raised = Bit(kVectorMemory);
    }
    // The first generation sends store data through the export path.
    const bool sends_data = desc.mayStore() || is(kAtomicWithResult);
    return raised | (generation < 7 && sends_data ? Bit(kExport) : 0);
  }
  if (is(kScalarMemory)) return Bit(kScalarOrShared);
  return is(kExports) ? Bit(kExport) : 0;
}

// `form` is what follows "S_WAITCNT_" in the opcode's name. Forms from gfx11 on
// are not modelled.
void DecodeWait(llvm::StringRef form, const llvm::MCInst& inst,
                unsigned generation, WaitCounters& counters) {
  const llvm::MCOperand& operand = inst.getOperand(inst.getNumOperands() - 1);
  if (!operand.isImm()) return;
  const auto value = static_cast<uint16_t>(operand.getImm());
  counters.limits = {63, 7, 31, 63};
  if (form == "gfx6_gfx7" || form == "vi" || form == "gfx10") {
    counters.waits = true;
    counters.limits[kVectorMemory] =
        (value & 15) | (generation >= 9 ? (value >> 14) << 4 : 0);
    counters.limits[kExport] = (value >> 4) & 7;
    counters.limits[kScalarOrShared] =
        (value >> 8) & (generation >= 10 ? 63 : 15);
    return;
  }
  const int counter = llvm::StringSwitch<int>(form)
                          .Case("VMCNT_gfx10", kVectorMemory)
                          .Case("EXPCNT_gfx10", kExport)
                          .Case("LGKMCNT_gfx10", kScalarOrShared)
                          .Case("VSCNT_gfx10", kVectorStore)
                          .Default(-1);
  if (counter < 0) return;
  counters.waits = true;
  counters.limits[counter] = value;
}

class Amdgpu : public InstructionSet {
 public:
  using InstructionSet::InstructionSet;

  void Refine(const llvm::MCInst& inst, const llvm::MCSubtargetInfo& subtarget,
              Instruction& instruction) const override {
    const unsigned generation =
        llvm::AMDGPU::getIsaVersion(subtarget.getCPU()).Major;
    llvm::StringRef name = NameOf(inst);
    instruction.wait_counters.raised = RaisedCounters(DescOf(inst), generation);
    if (name.consume_front("S_WAITCNT_")) {
      DecodeWait(name, inst, generation, instruction.wait_counters);
    }
  }
};

}  // namespace

std::unique_ptr<InstructionSet> MakeAmdgpu(const Target& target) {
  return std::make_unique<Amdgpu>(target);
}

}  // namespace mca
