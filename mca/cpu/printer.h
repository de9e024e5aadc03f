#ifndef MCA_CPU_PRINTER_H_
#define MCA_CPU_PRINTER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "llvm/ADT/SmallString.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "mca/cpu/cpu.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/registers.h"

namespace mca {

// Instructions and registers as text. Each thread needs its own.
class Printer {
 public:
  // Null if the target has no such dialect. `cpu` must outlive the printer.
  static std::unique_ptr<Printer> Create(const Cpu& cpu, unsigned dialect,
                                         bool prints_hex);

  std::string Print(const llvm::MCInst& inst, uint64_t address = 0);
  // A decoded branch shows the address that it goes to.
  std::string Print(const MachineInstruction& instruction);
  std::string RegisterName(RegisterId reg);

 private:
  Printer(const Cpu& cpu, llvm::MCInstPrinter* printer)
      : cpu_(cpu), printer_(printer) {}

  const Cpu& cpu_;
  std::unique_ptr<llvm::MCInstPrinter> printer_;
  llvm::SmallString<128> buffer_;
};

}  // namespace mca

#endif  // MCA_CPU_PRINTER_H_
