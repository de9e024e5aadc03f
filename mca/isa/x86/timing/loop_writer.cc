#include "mca/isa/x86/timing/loop_writer.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "mca/isa/x86/timing/arena.h"
#include "mca/isa/x86/timing/lifted_loop.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

using Kind = LiftedLoop::Kind;
using Step = LiftedLoop::Step;

constexpr int kCalleeSaved[] = {3, 5, 12, 13, 14, 15};
constexpr int kX87Values = 6;  // Two places are left for loads.
constexpr char kTrap = '\xcc';
constexpr char kNop = '\x90';

LinearValue Control(size_t offset, size_t index = 0) {
  return {.offset = kControlsStart + offset + 8 * index};
}

class LoopWriter {
 public:
  LoopWriter(const LiftedLoop& loop, uint64_t address,
             const X86Toolkit& toolkit)
      : loop_(loop), address_(address), toolkit_(toolkit) {}

  std::string Write(bool is_traced) && {
    WriteEntry();
    // The loop has its lines to itself.
    const size_t top = llvm::alignTo(code_.size() + 5, 128) + loop_.alignment;
    WriteJump(std::nullopt, /*is_short=*/false, top);
    code_.resize(top, kTrap);
    for (const Step& step : loop_.steps) {
      if (is_traced) WriteLog(step);
      if (step.kind == Kind::kPlain) {
        WritePlain(step);
      } else if (step.kind == Kind::kClosing) {
        WriteJump(step.condition,
                  step.is_short && code_.size() + 2 - top <= 128, top);
      } else if (!is_traced) {
        const size_t size = step.is_short ? 2 : step.condition ? 6 : 5;
        WriteJump(step.condition, step.is_short,
                  code_.size() + size + step.gap);
        code_.append(step.gap, kTrap);
      }
    }
    code_.resize(llvm::alignTo(code_.size(), 64) + 64, kNop);
    WriteExit();
    return std::move(code_);
  }

 private:
  void Add(llvm::StringRef opcode,
           std::initializer_list<X86Toolkit::Operand> operands = {}) {
    code_ += toolkit_.Encode(toolkit_.Make(opcode, operands));
  }

  void WriteEntry() {
    for (const int number : kCalleeSaved)
      Add("PUSH64r", {toolkit_.General(number)});
    Add("MOV64mr",
        {Control(offsetof(Controls, saved), 2), toolkit_.Register("RSP")});
    Add("LDMXCSR", {Control(offsetof(Controls, vector_mode))});
    const char width = loop_.vector_bytes == 64   ? 'Z'
                       : loop_.vector_bytes == 32 ? 'Y'
                                                  : 'X';
    for (const int number : Bits(loop_.vectors)) {
      Add(width == 'X' ? "MOVAPSrm" : absl::StrFormat("VMOVAPS%crm", width),
          {toolkit_.Register(absl::StrFormat("%cMM%d", width, number)),
           Control(offsetof(Controls, vector))});
    }
    for (const int number : Bits(loop_.masks)) {
      const RegisterId mask = toolkit_.Register(absl::StrCat("K", number));
      Add("KXNORWkk", {mask, mask, mask});
    }
    if (loop_.uses_x87 && !loop_.uses_mmx) {
      Add("FNINIT");
      for (int i = 0; i < kX87Values; ++i) Add("LD_F1");
    }
    const RegisterId eax = toolkit_.Register("EAX");
    Add("XOR32rr", {eax, eax, eax});  // Each run starts with the same flags.
    for (int number = 0; number < X86Toolkit::kGeneralRegisters; ++number)
      Add("MOV64rm", {toolkit_.General(number),
                      Control(offsetof(Controls, registers), number)});
    Add("LFENCE");
  }

  void WriteExit() {
    Add("LFENCE");
    Add("MOV64rm",
        {toolkit_.Register("RSP"), Control(offsetof(Controls, saved), 2)});
    if (loop_.uses_x87 && !loop_.uses_mmx)
      Add("FNSTSWm", {Control(offsetof(Controls, x87_status))});
    if (loop_.uses_x87 || loop_.uses_mmx) Add("FNINIT");
    if (loop_.vector_bytes > 16) Add("VZEROUPPER");
    for (const int number : llvm::reverse(kCalleeSaved))
      Add("POP64r", {toolkit_.General(number)});
    Add("RET64");
  }

  void WritePlain(const Step& step) {
    if (step.relative < 0) {
      code_ += step.bytes;
      return;
    }
    llvm::MCInst inst = step.inst;
    const uint64_t next = address_ + code_.size() + step.bytes.size();
    inst.getOperand(step.relative + 3)
        .setImm(static_cast<int64_t>(step.target - next));
    code_ += toolkit_.Encode(inst);
  }

  // LLVM's encoder leaves a distance to the assembler.
  void WriteJump(std::optional<uint8_t> condition, bool is_short,
                 size_t target) {
    const std::string opcode =
        absl::StrCat(condition ? "JCC_" : "JMP_", is_short ? 1 : 4);
    condition ? Add(opcode, {int64_t{0}, int64_t{*condition}})
              : Add(opcode, {int64_t{0}});
    const uint64_t distance = target - code_.size();
    if (is_short) {
      code_.back() = static_cast<char>(distance);
    } else {
      llvm::support::endian::write32le(&code_[code_.size() - 4], distance);
    }
  }

  void WriteLog(const Step& step) {
    const RegisterId rax = toolkit_.General(0);
    for (const MemoryAccess& access : {step.load, step.store}) {
      if (access.is_known()) Log([&] { Add("LEA64r", {rax, access.address}); });
    }
    if (!step.condition) return;
    Log([&] {
      Add("LAHF");
      Add("SETCCr", {toolkit_.Register("AL"), int64_t{0}});
    });
  }

  // Appends what `compute` leaves in rax, and changes no register and no flag.
  void Log(absl::FunctionRef<void()> compute) {
    const RegisterId value = toolkit_.General(0);
    const RegisterId end = toolkit_.General(1);
    Add("MOV64mr", {Control(offsetof(Controls, saved), 0), value});
    Add("MOV64mr", {Control(offsetof(Controls, saved), 1), end});
    compute();
    Add("MOV64rm", {end, Control(offsetof(Controls, log))});
    Add("MOV64mr", {LinearValue{.base = end}, value});
    Add("LEA64r", {end, LinearValue{.base = end, .offset = 8}});
    Add("MOV64mr", {Control(offsetof(Controls, log)), end});
    Add("MOV64rm", {value, Control(offsetof(Controls, saved), 0)});
    Add("MOV64rm", {end, Control(offsetof(Controls, saved), 1)});
  }

  const LiftedLoop& loop_;
  uint64_t address_;
  const X86Toolkit& toolkit_;
  std::string code_;
};

}  // namespace

std::string WriteLoop(const LiftedLoop& loop, uint64_t address, bool is_traced,
                      const X86Toolkit& toolkit) {
  return LoopWriter(loop, address, toolkit).Write(is_traced);
}

uint16_t ConditionsThatHold(uint64_t flags) {
  const auto is_set = [&](int bit) { return (flags >> bit & 1) != 0; };
  const bool overflow = is_set(0);
  const bool carry = is_set(8);
  const bool zero = is_set(14);
  const bool sign = is_set(15);
  const bool less = sign != overflow;
  uint16_t conditions = 0;
  int code = 0;
  // The next code after each is its opposite.
  for (const bool holds : {overflow, carry, zero, carry || zero, sign,
                           is_set(10), less, less || zero}) {
    conditions |= Bit(code + (holds ? 0 : 1));
    code += 2;
  }
  return conditions;
}

bool Steer(LiftedLoop::Step& branch, uint16_t steady) {
  if (steady == 0) return false;
  const int own = steady & 3 << (*branch.condition & 14);
  // Intel's cores fuse the fewest instructions with overflow, sign and parity.
  const int fusible = steady & 0xf0fc;
  const int choices = own != 0 ? own : fusible != 0 ? fusible : steady;
  branch.condition = std::countr_zero(static_cast<unsigned>(choices)) ^
                     (branch.kind == Kind::kNotTaken ? 1 : 0);
  return true;
}

}  // namespace mca
