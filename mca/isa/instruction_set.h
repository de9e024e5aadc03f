#ifndef MCA_ISA_INSTRUCTION_SET_H_
#define MCA_ISA_INSTRUCTION_SET_H_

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
#include "mca/isa/disassembler.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"
#include "mca/isa/semantics_reader.h"
#include "mca/isa/spelling.h"
#include "mca/model/instruction.h"
#include "mca/model/rules.h"
#include "mca/target/target.h"

namespace mca {

// All that depends on the instruction set, beyond LLVM's tables. The base class
// has what holds where a folder says nothing else. It does not change once
// made, so threads can share it.
class InstructionSet {
 public:
  enum class Parsed : uint8_t { kOk, kUnknownKind, kBadValue };

  // A constant among the code.
  struct Literal {
    Location location = 0;
    uint16_t bytes = 0;
  };

  // Registers by LLVM's name; empty where there is none.
  struct Conventions {
    llvm::StringRef result;
    llvm::StringRef stack_pointer;
    llvm::StringRef entry;  // It has a function's address when that starts.
    // It points this far into the global offset table, always or else only
    // when a stub starts.
    llvm::StringRef table_pointer;
    uint64_t table_offset = 0;
    bool keeps_table_pointer = true;
  };

  // What a symbol's name or address says about the bytes from there on.
  struct Mapping {
    bool is_data = false;
    CodeState state = 0;
  };

  // `target` must outlive it.
  explicit InstructionSet(const Target& target) : target_(target) {}
  virtual ~InstructionSet() = default;

  const Target& target() const { return target_; }
  llvm::StringRef NameOf(const llvm::MCInst& inst) const {
    return target_.opcodes().getName(inst.getOpcode());
  }
  const llvm::MCInstrDesc& DescOf(const llvm::MCInst& inst) const {
    return target_.opcodes().get(inst.getOpcode());
  }

  // Whether LLVM's CPU is for the target's mode, and not only for another.
  virtual bool FitsMode(std::string_view /*cpu*/) const { return true; }
  virtual const Spelling& spelling() const;

  // Decoding.

  virtual std::unique_ptr<Disassembler> MakeDisassembler(
      const llvm::MCSubtargetInfo& subtarget) const;
  // Takes in what the instruction sets for those after it.
  virtual void TrackState(const MachineInstruction& /*instruction*/,
                          CodeState& /*state*/) const {}
  // Whether that state is also what annotations set, and is ignored with them.
  virtual bool HasAnnotatedState() const { return false; }
  // Takes in the comment "LLVM-MCA-<kind> <value>".
  virtual Parsed ParseAnnotation(std::string_view /*kind*/,
                                 std::string_view /*value*/,
                                 CodeState& /*state*/) const {
    return Parsed::kUnknownKind;
  }
  // `state`, switched to the mode of another.
  virtual CodeState InMode(CodeState /*mode*/, CodeState state) const {
    return state;
  }
  // The mode that the assembler, a function's symbol or, for want of both, the
  // code itself is in.
  virtual CodeState StateOfAssembler(
      const llvm::MCSubtargetInfo& /*subtarget*/) const {
    return 0;
  }
  virtual std::optional<CodeState> StateOfFunction(uint64_t /*value*/) const {
    return std::nullopt;
  }
  virtual CodeState GuessState(std::string_view /*code*/) const { return 0; }
  // For a symbol such as "$d".
  virtual std::optional<Mapping> MappingOf(llvm::StringRef symbol) const;

  // Control flow.

  virtual Transfer TransferOf(const MachineInstruction& instruction) const;
  // Where a direct jump or call goes, if the instruction tells.
  std::optional<Location> TargetOf(const MachineInstruction& instruction) const;
  // How far into an instruction lies the address that its distances count from.
  virtual uint64_t OriginOf(const Placement& /*placement*/) const { return 0; }
  virtual bool IsPadding(const llvm::MCInst& inst) const;
  // The one that the instruction loads, where compilers put them unmarked.
  virtual std::optional<Literal> LiteralOf(
      const MachineInstruction& /*instruction*/) const {
    return std::nullopt;
  }
  virtual Conventions conventions() const { return {}; }

  // Relocations.

  virtual RelocationNames relocation_names() const { return {}; }
  // Gives `instruction` a symbol plus an addend. Where two instructions form an
  // address, the second has all of it, and the first 0.
  void Refer(RelocationKind kind, Location symbol, int64_t addend,
             bool is_local, MachineInstruction& instruction) const;
  // The same from a relocation, which lies `offset` bytes into it.
  void Relocate(RelocationKind kind, Location symbol, int64_t addend,
                bool is_local, uint64_t offset,
                MachineInstruction& instruction) const;

  // Timing.

  // The opcode whose scheduling class times the instruction.
  virtual unsigned TimedOpcode(const MachineInstruction& instruction,
                               const Rules& /*rules*/) const {
    return instruction.inst.getOpcode();
  }
  // Adds llvm-mca's special behaviour to what the tables gave.
  virtual void Refine(const llvm::MCInst& /*inst*/,
                      const llvm::MCSubtargetInfo& /*subtarget*/,
                      Instruction& /*instruction*/) const {}
  // `subtarget` must outlive the result.
  virtual std::unique_ptr<SemanticsReader> MakeSemanticsReader(
      const llvm::MCSubtargetInfo& subtarget) const;

  // Assembling.

  // Whether the parser gives a stand-in for instructions that only its bytes
  // tell.
  virtual bool StandsForItsEncoding(const llvm::MCInst& /*inst*/) const {
    return false;
  }
  // Whether `bytes` belong to the instruction after them.
  virtual bool ArePrefixes(std::string_view /*bytes*/) const { return false; }
  // For an instruction that the assembler lengthens where its label is too far.
  struct ShortForm {
    int64_t least = 0;  // The distances from its origin that it reaches.
    int64_t most = 0;
    uint8_t long_size = 4;
    bool is_value = false;  // The operand is a value, and no distance.
  };
  virtual std::optional<ShortForm> ShortFormOf(
      const MachineInstruction& /*instruction*/) const {
    return std::nullopt;
  }
  // The features with which LLVM's assembler or GNU's pads code, unless those
  // are the CPU's own.
  virtual std::optional<std::string_view> PaddingFeatures(
      CodeState /*state*/, bool /*is_llvm*/) const {
    return "";
  }
  // The machine code of IACA's or OSACA's markers.
  struct MarkerPair {
    llvm::StringRef begin;
    llvm::StringRef end;
  };
  virtual std::span<const MarkerPair> byte_markers() const { return {}; }

 protected:
  // Where its number would take a jump or a call that lies at `address`.
  virtual std::optional<uint64_t> NumericTarget(
      const MachineInstruction& instruction, uint64_t address) const;
  virtual bool TakesUpperPart(const llvm::MCInst& /*inst*/) const {
    return false;
  }

 private:
  const Target& target_;
};

}  // namespace mca

#endif  // MCA_ISA_INSTRUCTION_SET_H_
