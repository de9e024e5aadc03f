#include "mca/isa/x86/x86.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/isa/x86/semantics.h"
#include "mca/isa/x86/spelling.h"
#include "mca/model/instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using std::string_view_literals::operator""sv;

constexpr size_t kLongestInstruction = 15;

// PUSH64r and POPFS16, but not POPF64, PUSH2 or POPCNT32rr.
bool IsPushOrPop(llvm::StringRef name) {
  if (!name.consume_front("PUSH") && !name.consume_front("POP")) return false;
  if (name.size() > 2 && name[1] == 'S') name = name.drop_front(2);
  return name.starts_with("16") || name.starts_with("32") ||
         name.starts_with("64");
}

// LLVM returns some prefixes as instructions, and would take any number.
class X86Disassembler : public Disassembler {
 public:
  using Disassembler::Disassembler;

  bool Decode(std::string_view bytes, uint64_t address, CodeState state,
              llvm::MCInst& inst, uint64_t& size) override {
    bytes = bytes.substr(0, kLongestInstruction);
    unsigned flags = 0;
    for (size = 0; size < bytes.size();) {
      uint64_t part = 0;
      if (!Disassembler::Decode(bytes.substr(size), address + size, state, inst,
                                part)) {
        break;
      }
      size += part;
      const llvm::StringRef name =
          inst.getNumOperands() == 0
              ? target().opcodes().getName(inst.getOpcode())
              : "";
      if (name == "LOCK_PREFIX") flags = kX86LockPrefix;
      if (name.ends_with("_PREFIX")) continue;
      inst.setFlags(inst.getFlags() | flags);
      return true;
    }
    size = 1;
    return false;
  }
};

class X86 : public InstructionSet {
 public:
  explicit X86(const Target& target)
      : InstructionSet(target), is_64_bit_(target.triple().isArch64Bit()) {}

  const Spelling& spelling() const override { return X86Spelling(); }

  std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return std::make_unique<X86Disassembler>(target(), subtarget);
  }

  void TrackState(const MachineInstruction& instruction,
                  CodeState& state) const override {
    state = 0;
    const llvm::MCInst& inst = instruction.inst;
    if (is_64_bit_ || !DescOf(inst).isCall() || inst.getNumOperands() != 1)
      return;
    const bool is_next =
        inst.getOperand(0).isImm() && inst.getOperand(0).getImm() == 0;
    state = is_next ? kX86AfterCallOfNext : kX86AfterCall;
  }

  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::MCInstrDesc& desc = DescOf(inst);
    if (desc.isTrap()) return {Flow::kStop};
    if (desc.isReturn()) return {Flow::kReturn};
    if (desc.isCall()) return {Flow::kCall};
    if (desc.isIndirectBranch()) return {Flow::kComputedJump};
    if (desc.isBranch()) return {Flow::kJump, !desc.isBarrier()};
    // LLVM's tables do not mark LOOP, LOOPE and LOOPNE as branches.
    if (inst.getNumOperands() == 1 && NameOf(inst).starts_with("LOOP"))
      return {Flow::kJump, true};
    return {};
  }

  uint64_t OriginOf(const Placement& placement) const override {
    return placement.size;
  }

  // 32-bit assemblers pad with copies of a register onto itself.
  bool IsPadding(const llvm::MCInst& inst) const override {
    // It is asked of every instruction, and most need not be looked up by name.
    const llvm::MCInstrDesc& desc = DescOf(inst);
    if (is_64_bit_ && inst.getNumOperands() != 0 &&
        (desc.getNumDefs() != 0 || desc.mayStore() || desc.isBranch() ||
         !desc.implicit_defs().empty())) {
      return false;
    }
    const llvm::StringRef name = NameOf(inst);
    if (name == "LEA32r" || name == "MOV32rr") {
      return !is_64_bit_ && RegisterAt(inst, 0) == RegisterAt(inst, 1) &&
             NumberAt(inst, 4) == 0;
    }
    return name.starts_with("NOOP") || name == "INT3" || name == "XCHG16ar";
  }

  Conventions conventions() const override {
    if (is_64_bit_) return {.result = "RAX", .stack_pointer = "ESP"};
    return {.result = "EAX",
            .stack_pointer = "ESP",
            .table_pointer = "EBX",
            .keeps_table_pointer = false};
  }

  RelocationNames relocation_names() const override {
    return {.hints = "*DESC_CALL TLSCALL *_PAIR",
            .bases = "*GOTPC *GOTPC32 *GOTPC64",
            .symbols = "*GOTOFF*",
            .pc_relative = "*_PC[0-9]* *_PLT32 *_REL32* *_SIGNED* *_BRANCH"};
  }

  void Refine(const llvm::MCInst& inst,
              const llvm::MCSubtargetInfo& /*subtarget*/,
              Instruction& instruction) const override {
    if (!instruction.may_load && !instruction.may_store) return;
    const llvm::StringRef name = NameOf(inst);
    instruction.is_load_barrier = name == "MFENCE" || name == "LFENCE";
    instruction.is_store_barrier = name == "MFENCE" || name == "SFENCE";
    if (IsPushOrPop(name)) UseStackEngine(instruction);
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return MakeX86Semantics(target(), subtarget);
  }

  bool ArePrefixes(std::string_view bytes) const override {
    return bytes.size() < kLongestInstruction &&
           bytes.find_first_not_of(
               "\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2"
               "\xf3@ABCDEFGHIJKLMNO") == std::string_view::npos;
  }

  std::optional<ShortForm> ShortFormOf(
      const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    if (NameOf(inst) == "JMP_1") return ShortForm{-128, 127, 5};
    if (NameOf(inst) == "JCC_1") return ShortForm{-128, 127, 6};
    if (NameOf(inst).contains("i8") && inst.getOperands().back().isExpr()) {
      const int growth = NameOf(inst).contains("16") ? 1 : 3;
      return ShortForm{
          -128, 127, static_cast<uint8_t>(instruction.placement.size + growth),
          /*is_value=*/true};
    }
    return std::nullopt;
  }

  std::optional<std::string_view> PaddingFeatures(CodeState /*state*/,
                                                  bool is_llvm) const override {
    // 32-bit code has no baseline with long no-ops, so it is built for some
    // CPU.
    if (is_llvm && !is_64_bit_) return std::nullopt;
    // Their longest no-ops have 10 and 11 bytes.
    return is_llvm ? "+nopl,-fast-15bytenop"
                   : "+nopl,-fast-15bytenop,+fast-11bytenop";
  }

  std::span<const MarkerPair> byte_markers() const override {
    static constexpr MarkerPair kMarkers[] = {
        // mov $111, %ebx or mov $222, %ebx, and then fs addr32 nop.
        {"\xbb\x6f\0\0\0\x64\x67\x90"sv, "\xbb\xde\0\0\0\x64\x67\x90"sv},
        // movb $111, %gs:111 or the same with 222, for Visual C++.
        {"\x65\xc6\x04\x25\x6f\0\0\0\x6f"sv,
         "\x65\xc6\x04\x25\xde\0\0\0\xde"sv}};
    return kMarkers;
  }

 private:
  // The front end keeps track of the stack pointer, so nothing waits for it.
  void UseStackEngine(Instruction& instruction) const {
    if (instruction.writes.empty()) return;
    const auto* pointer = std::find_if(
        instruction.writes.begin(), instruction.writes.end() - 1,
        [this](const RegisterWrite& write) {
          return llvm::StringRef(target().registers().getName(write.reg)) ==
                 "RSP";
        });
    instruction.writes.erase(pointer);
  }

  bool is_64_bit_;
};

}  // namespace

std::unique_ptr<InstructionSet> MakeX86(const Target& target) {
  return std::make_unique<X86>(target);
}

}  // namespace mca
