#include "mca/isa/arm/arm.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/arm/accesses.h"
#include "mca/isa/arm/semantics.h"
#include "mca/isa/arm/state.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/disassembler.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/reading.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/model/instruction.h"
#include "mca/model/registers.h"
#include "mca/model/semantics.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr char kAllExtensions[] =
    "+v8,+neon,+fp-armv8,+crypto,+crc,+hwdiv,+hwdiv-arm,+mp";

constexpr CodeState kModes = kArmMode | kThumbMode;

CodeState ModeState(bool is_thumb) { return is_thumb ? kThumbMode : kArmMode; }

// As the processor shifts it after each instruction.
CodeState NextItState(CodeState it) {
  return (it & 7) == 0 ? 0 : (it & 0xe0) | (it << 1 & 0x1f);
}

// One of LLVM's for each mode. That for Thumb counts down IT blocks by itself,
// so it has to be brought into step when code is not decoded in order.
class ArmDisassembler : public Disassembler {
 public:
  ArmDisassembler(const Target& target, const llvm::MCSubtargetInfo& subtarget)
      : Disassembler(target, subtarget, Features("+thumb-mode", subtarget)),
        arm_(target, subtarget, Features("-thumb-mode", subtarget)) {}

  bool Decode(std::string_view bytes, uint64_t address, CodeState state,
              llvm::MCInst& inst, uint64_t& size) override {
    if (!IsThumb(state, target().triple())) {
      const bool is_valid = arm_.Decode(bytes, address, state, inst, size) ||
                            DecodeOld(false, bytes, address, inst, size);
      size = 4;
      if (is_valid) DropEmptyShift(inst);
      return is_valid;
    }
    if ((state & kItState) != it_) StartItBlock(state & kItState, inst);
    if (!Disassembler::Decode(bytes, address, state, inst, size)) {
      it_ = kUnknown;
      if (DecodeOld(true, bytes, address, inst, size)) return true;
      size = 2;
      return false;
    }
    const bool is_it = target().opcodes().getName(inst.getOpcode()) == "t2IT";
    it_ = is_it ? kUnknown : NextItState(it_);
    return true;
  }

 private:
  struct Old {
    std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
    std::unique_ptr<Disassembler> disassembler;
  };

  static constexpr CodeState kUnknown = ~CodeState{0};

  // The profile for microcontrollers gives some encodings other meanings.
  static std::string Features(const char* mode,
                              const llvm::MCSubtargetInfo& subtarget) {
    return HasFeature(subtarget, "mclass")
               ? mode
               : absl::StrCat(mode, ",", kAllExtensions);
  }

  // An index comes with "lsl #0", which LLVM's tables time as a real shift.
  void DropEmptyShift(llvm::MCInst& inst) const {
    constexpr int64_t kShift = 0xefff;
    constexpr int64_t kLeftByZero = 2 << 13;
    const llvm::StringRef name = target().opcodes().getName(inst.getOpcode());
    if ((!name.starts_with("LDR") && !name.starts_with("STR")) ||
        (!name.ends_with("rs") && !name.ends_with("_REG"))) {
      return;
    }
    llvm::MCOperand& mode = inst.getOperand(inst.getNumOperands() - 3);
    if (mode.isImm() && (mode.getImm() & kShift) == kLeftByZero)
      mode.setImm(mode.getImm() & ~kShift);
  }

  // Version 8 dropped most coprocessors, which libraries still test for.
  bool DecodeOld(bool is_thumb, std::string_view bytes, uint64_t address,
                 llvm::MCInst& inst, uint64_t& size) {
    Old& old = old_[is_thumb ? 1 : 0];
    if (old.disassembler == nullptr) {
      old.subtarget = target().MakeSubtarget(
          "cortex-a8", is_thumb ? "+thumb-mode" : "-thumb-mode");
      old.disassembler =
          std::make_unique<Disassembler>(target(), *old.subtarget);
    }
    return old.disassembler->Decode(bytes, address, 0, inst, size);
  }

  // Four no-ops end any block.
  void StartItBlock(CodeState it, llvm::MCInst& scratch) {
    const bool is_little = target().triple().isLittleEndian();
    const auto decode = [&](CodeState low) {
      const char word[] = {static_cast<char>(low), '\xbf',
                           static_cast<char>(low)};
      uint64_t size = 0;
      Disassembler::Decode({word + (is_little ? 0 : 1), 2}, 0, 0, scratch,
                           size);
    };
    for (int i = 0; i < 4; ++i) decode(0);
    if (it != 0) decode(it);
    it_ = it;
  }

  Disassembler arm_;
  std::array<Old, 2> old_;
  CodeState it_ = 0;
};

class ArmSpelling : public Spelling {
 public:
  std::optional<std::string> AsData(llvm::StringRef directive,
                                    llvm::StringRef values,
                                    bool is_compact) const override {
    if (!directive.starts_with(".inst")) return std::nullopt;
    const std::string value = values.str();
    if (directive == ".inst.w" || (directive == ".inst" && is_compact))
      return absl::StrCat(".2byte (", value, ")>>16, (", value, ")&0xffff");
    return (directive == ".inst.n" ? ".2byte " : ".4byte ") + value;
  }

  std::optional<bool> IsCompactAfter(llvm::StringRef directive,
                                     llvm::StringRef values) const override {
    if (directive == ".code") return values.starts_with("16");
    if (directive != ".thumb" && directive != ".arm") return std::nullopt;
    return directive == ".thumb";
  }

  bool StartsCompact(const llvm::Triple& triple) const override {
    return triple.isThumb();
  }

  Words words() const override { return {.shortest_instruction = 2}; }

  llvm::StringRef ModeOfWords(size_t digits) const override {
    return digits == 4 ? ".thumb" : digits == 8 ? ".arm" : "";
  }
};

class Arm : public InstructionSet {
 public:
  explicit Arm(const Target& target)
      : InstructionSet(target),
        counter_(target.FindRegister("PC")),
        link_(target.FindRegister("LR")),
        stack_pointer_(target.FindRegister("SP")) {}

  const Spelling& spelling() const override { return spelling_; }

  std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return std::make_unique<ArmDisassembler>(target(), subtarget);
  }

  void TrackState(const MachineInstruction& instruction,
                  CodeState& state) const override {
    CodeState it = NextItState(state & kItState);
    if (instruction.is_decoded && NameOf(instruction.inst) == "t2IT") {
      it = static_cast<uint8_t>(
          instruction.bytes[target().triple().isLittleEndian() ? 0 : 1]);
    }
    const bool links = RegisterAt(instruction.inst, 0) == link_ &&
                       RegisterAt(instruction.inst, 1) == counter_ &&
                       (NameOf(instruction.inst).ends_with("MOVr") ||
                        (NameOf(instruction.inst) == "ADDri" &&
                         NumberAt(instruction.inst, 2) == 0));
    state = (state & kModes) | it | (links ? kHasLink : 0);
  }

  CodeState InMode(CodeState mode, CodeState state) const override {
    return mode != 0 ? (state & ~kModes) | (mode & kModes) : state;
  }

  CodeState StateOfAssembler(
      const llvm::MCSubtargetInfo& subtarget) const override {
    return ModeState(HasFeature(subtarget, "thumb-mode"));
  }

  std::optional<CodeState> StateOfFunction(uint64_t value) const override {
    return ModeState(value % 2 != 0);
  }

  // Most of Arm mode's words start with the condition "always".
  CodeState GuessState(std::string_view code) const override {
    code = code.substr(0, 1024);
    size_t always = 0;
    for (size_t at = target().triple().isLittleEndian() ? 3 : 0;
         at < code.size(); at += 4) {
      if (static_cast<uint8_t>(code[at]) >> 4 == 0xe) ++always;
    }
    return ModeState(8 * always <= code.size());
  }

  std::optional<Mapping> MappingOf(llvm::StringRef symbol) const override {
    const llvm::StringRef kind = symbol.split('.').first;
    if (kind != "$a" && kind != "$t") return InstructionSet::MappingOf(symbol);
    return Mapping{.state = ModeState(kind == "$t")};
  }

  Transfer TransferOf(const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::MCInstrDesc& desc = DescOf(inst);
    Flow flow = FlowOf(inst, desc);
    if (flow == Flow::kNext) return {};
    if (flow == Flow::kComputedJump &&
        (instruction.annotations.state & kHasLink) != 0)
      flow = Flow::kCall;
    // Comparisons with zero and the ends of loops have no condition operand.
    return {flow,
            IsConditional(inst, desc) ||
                (flow == Flow::kJump && desc.findFirstPredOperandIdx() < 0)};
  }

  bool IsPadding(const llvm::MCInst& inst) const override {
    const llvm::StringRef name = NameOf(inst);
    if (name.ends_with("HINT")) return NumberAt(inst, 0) == 0;
    return (name == "MOVr" || name == "tMOVr" || name == "tMOVSr") &&
           RegisterAt(inst, 0) == RegisterAt(inst, 1);
  }

  std::optional<Literal> LiteralOf(
      const MachineInstruction& source) const override {
    const llvm::MCInst& inst = source.inst;
    if (!source.is_decoded || source.reference.is_set ||
        !DescOf(inst).mayLoad() || DescOf(inst).isVariadic() ||
        (!NameOf(inst).ends_with("pci") && RegisterAt(inst, 1) != counter_ &&
         RegisterAt(inst, 2) != counter_)) {
      return std::nullopt;
    }
    Instruction instruction;
    Reading reading(target(), source, instruction);
    const ArmAccess access = ArmAccess::Of(reading);
    if (!access.is_known()) return std::nullopt;
    ReadArmAccess(access, reading);
    const LinearValue& address = instruction.semantics.load.address;
    if (address.base != 0 || address.index != 0) return std::nullopt;
    return Literal{address.offset, access.bytes};
  }

  Conventions conventions() const override {
    return {.result = "R0", .stack_pointer = "SP"};
  }

  RelocationNames relocation_names() const override {
    return {.hints = "*V4BX *_PAIR *TLS_DESCSEQ*",
            .symbols = "*GOTOFF*",
            .pc_relative = "R_ARM_REL32 *_PREL*"};
  }

  std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& /*subtarget*/) const override {
    return MakeArmSemantics(target());
  }

  std::optional<ShortForm> ShortFormOf(
      const MachineInstruction& instruction) const override {
    const llvm::MCInst& inst = instruction.inst;
    const llvm::StringRef name = NameOf(inst);
    if (name == "tB") return ShortForm{-2044, 2050};
    if (name == "tBcc") return ShortForm{-252, 258};
    if (name == "tLDRpci" || name == "tADR") return ShortForm{2, 1024};
    return std::nullopt;
  }

  std::optional<std::string_view> PaddingFeatures(
      CodeState state, bool /*is_llvm*/) const override {
    return IsThumb(state, target().triple()) ? "+v7,+thumb-mode"
                                             : "+v7,-thumb-mode";
  }

 private:
  Flow FlowOf(const llvm::MCInst& inst, const llvm::MCInstrDesc& desc) const {
    if (desc.isTrap()) return Flow::kStop;
    if (desc.isReturn()) return Flow::kReturn;
    if (desc.isCall()) return Flow::kCall;
    if (desc.isIndirectBranch())
      return RegisterAt(inst, 0) == link_ ? Flow::kReturn : Flow::kComputedJump;
    if (desc.isBranch()) return Flow::kJump;
    if (desc.isVariadic() && desc.mayLoad()) {
      return RegisterAt(inst, inst.getNumOperands() - 1) == counter_
                 ? Flow::kReturn
                 : Flow::kNext;
    }
    if (desc.getNumDefs() == 0 || RegisterAt(inst, 0) != counter_) {
      return inst.getNumOperands() == 1 && NameOf(inst).ends_with("UDF")
                 ? Flow::kStop
                 : Flow::kNext;
    }
    // It pops the address, or copies it from lr.
    const RegisterId source = RegisterAt(inst, 1);
    const bool returns = desc.mayLoad()
                             ? source == stack_pointer_
                             : source == link_ && RegisterAt(inst, 2) == 0;
    return returns ? Flow::kReturn : Flow::kComputedJump;
  }

  bool TakesUpperPart(const llvm::MCInst& inst) const override {
    return NameOf(inst).ends_with("MOVTi16");
  }

  RegisterId counter_;
  RegisterId link_;
  RegisterId stack_pointer_;
  ArmSpelling spelling_;
};

}  // namespace

std::unique_ptr<InstructionSet> MakeArm(const Target& target) {
  return std::make_unique<Arm>(target);
}

}  // namespace mca
