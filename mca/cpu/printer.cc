#include "mca/cpu/printer.h"

#include <cstdint>
#include <memory>
#include <string>

#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/registers.h"
#include "mca/target/target.h"

namespace mca {

std::unique_ptr<Printer> Printer::Create(const Cpu& cpu, unsigned dialect,
                                         bool prints_hex) {
  const Target& target = *cpu.target;
  llvm::MCInstPrinter* printer = target.llvm_target().createMCInstPrinter(
      target.triple(), dialect, target.syntax(), target.opcodes(),
      target.registers());
  if (printer == nullptr) return nullptr;
  printer->setPrintImmHex(prints_hex);
  return std::unique_ptr<Printer>(new Printer(cpu, printer));
}

std::string Printer::Print(const MachineInstruction& instruction) {
  const uint64_t address =
      instruction.placement.address + cpu_.isa->OriginOf(instruction.placement);
  printer_->setPrintBranchImmAsAddress(instruction.is_decoded);
  return Print(instruction.inst, instruction.is_decoded ? address : 0);
}

std::string Printer::Print(const llvm::MCInst& inst, uint64_t address) {
  buffer_.clear();
  llvm::raw_svector_ostream out(buffer_);
  printer_->printInst(&inst, address,
                      /*Annot=*/"", *cpu_.subtarget, out);
  return buffer_.str().ltrim().str();
}

std::string Printer::RegisterName(RegisterId reg) {
  std::string name;
  llvm::raw_string_ostream out(name);
  printer_->printRegName(out, reg);
  return name;
}

}  // namespace mca
