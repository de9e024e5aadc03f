#ifndef MCA_INPUT_COLLECTOR_H_
#define MCA_INPUT_COLLECTOR_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCDirectives.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/SMLoc.h"
#include "mca/input/assembly.h"
#include "mca/input/expansion_guard.h"
#include "mca/input/input_options.h"
#include "mca/input/region_markers.h"
#include "mca/target/cpu.h"
#include "mca/target/decoder.h"
#include "mca/target/instruction_set.h"
#include "mca/target/machine_instruction.h"

namespace mca {

inline constexpr size_t kMostErrorsShown = 20;

// Receives what LLVM's parser finds, and fills in an Assembly.
class Collector : public llvm::MCStreamer, public llvm::AsmCommentConsumer {
 public:
  // `decoder` must live as long as `assembly`.
  Collector(Assembly& assembly, const Cpu& cpu, Decoder& decoder,
            const InputOptions& options);

  void set_guard(ExpansionGuard* guard) { guard_ = guard; }

  // Call it after the parse. Returns the errors in markers and annotations,
  // with text for those that are shown.
  std::vector<std::string> Complete();

  void HandleComment(llvm::SMLoc loc, llvm::StringRef text) override;
  void emitInstruction(const llvm::MCInst& inst,
                       const llvm::MCSubtargetInfo& subtarget) override;
  void emitBytes(llvm::StringRef data) override;
  void emitLabel(llvm::MCSymbol* symbol, llvm::SMLoc loc) override;
  void emitCodeAlignment(llvm::Align alignment,
                         const llvm::MCSubtargetInfo* subtarget,
                         unsigned most_bytes) override;
  void emitValueToAlignment(llvm::Align alignment, int64_t fill,
                            uint8_t fill_size, unsigned most_bytes) override;
  void changeSection(llvm::MCSection* section, uint32_t subsection) override;
  bool emitSymbolAttribute(llvm::MCSymbol* symbol,
                           llvm::MCSymbolAttr attribute) override;
  void beginCOFFSymbolDef(const llvm::MCSymbol* symbol) override {
    declared_.insert(symbol);
  }

  void emitCommonSymbol(llvm::MCSymbol* /*symbol*/, uint64_t /*size*/,
                        llvm::Align /*alignment*/) override {}
  void emitZerofill(llvm::MCSection* /*section*/, llvm::MCSymbol* /*symbol*/,
                    uint64_t /*size*/, llvm::Align /*alignment*/,
                    llvm::SMLoc /*loc*/) override {}
  // LLVM would make a table as long as the file's number.
  llvm::Expected<unsigned> tryEmitDwarfFileDirective(
      unsigned number, llvm::StringRef folder, llvm::StringRef file,
      std::optional<llvm::MD5::MD5Result> checksum,
      std::optional<llvm::StringRef> source, unsigned unit) override;
  void emitSubsectionsViaSymbols() override {}
  void emitCOFFSymbolStorageClass(int /*storage_class*/) override {}
  void emitCOFFSymbolType(int /*type*/) override {}
  void endCOFFSymbolDef() override {}

 private:
  struct Directive {
    llvm::SMLoc loc;
    llvm::StringRef text;  // After "LLVM-MCA-" or "OSACA-".
    bool is_osaca = false;
  };

  uint32_t next_index() const { return assembly_.instructions.size(); }
  bool IsInMainText(llvm::SMLoc loc) const;
  bool IsInCode() const;
  std::string Message(llvm::SMLoc loc, const std::string& text) const;

  void Add(MachineInstruction instruction, llvm::StringRef bytes);
  bool IsDataReached() const;
  // Returns the bytes at the end of the data that are no instruction by
  // themselves, if `keeps_prefixes`.
  std::string DecodeData(bool keeps_prefixes);
  void EndData();

  void ApplyDirectivesBefore(llvm::SMLoc loc);
  absl::Status Apply(const Directive& directive);
  InstructionSet::Parsed ParseLatency(llvm::StringRef value);

  Assembly& assembly_;
  const Target& target_;
  Decoder& decoder_;
  const InputOptions& options_;
  ExpansionGuard* guard_ = nullptr;
  std::unique_ptr<llvm::MCCodeEmitter> emitter_;

  // Data in a code section that is not yet known to be instructions, and the
  // offset in it at which each statement starts.
  std::string data_;
  std::vector<std::pair<size_t, llvm::SMLoc>> data_statements_;

  absl::flat_hash_set<const llvm::MCSymbol*> declared_;
  std::deque<Directive> directives_;
  const char* last_directive_ = nullptr;
  Annotations annotations_;
  RegionMarkers llvm_markers_;
  RegionMarkers osaca_markers_;
  std::vector<std::string> errors_;
};

// "file:line:column: cause", then the line and a caret.
std::string FormatDiagnostic(const llvm::SMDiagnostic& diagnostic);

}  // namespace mca

#endif  // MCA_INPUT_COLLECTOR_H_
