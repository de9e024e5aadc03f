#ifndef MCA_INPUT_ASSEMBLY_COLLECTOR_H_
#define MCA_INPUT_ASSEMBLY_COLLECTOR_H_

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
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/SMLoc.h"
#include "llvm/Support/SourceMgr.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/expansion_guard.h"
#include "mca/input/assembly/region_markers.h"
#include "mca/input/input_options.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

inline constexpr size_t kMostErrorsShown = 20;

// Receives what LLVM's parser finds, and fills in an Assembly.
class Collector : public llvm::MCStreamer, public llvm::AsmCommentConsumer {
 public:
  // `decoder` must live as long as `assembly`.
  Collector(Assembly& assembly, const Cpu& cpu, Decoder& decoder,
            const InputOptions& options);

  // Both must outlive the parse.
  void Attach(ExpansionGuard& guard, const llvm::MCTargetAsmParser& parser) {
    guard_ = &guard;
    parser_ = &parser;
  }

  // Call it after the parse. Returns the errors in markers and annotations,
  // with text for those that are shown.
  std::vector<std::string> Complete();

  void HandleComment(llvm::SMLoc loc, llvm::StringRef text) override;
  void emitInstruction(const llvm::MCInst& inst,
                       const llvm::MCSubtargetInfo& subtarget) override;
  void emitBytes(llvm::StringRef data) override;
  void emitValueImpl(const llvm::MCExpr* value, unsigned size,
                     llvm::SMLoc loc) override;
  void emitFill(const llvm::MCExpr& bytes, uint64_t value,
                llvm::SMLoc loc) override;
  void emitFill(const llvm::MCExpr& count, int64_t size, int64_t value,
                llvm::SMLoc loc) override;
  void emitNops(int64_t bytes, int64_t longest, llvm::SMLoc loc,
                const llvm::MCSubtargetInfo& subtarget) override;
  void emitValueToOffset(const llvm::MCExpr* offset, unsigned char value,
                         llvm::SMLoc loc) override;
  // The parser calls one of these between any two statements.
  void addBlankLine() override { guard_->CheckMacros(); }
  void addExplicitComment(const llvm::Twine& /*text*/) override {
    guard_->CheckMacros();
  }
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
  bool IsInCode() const { return IsCodeSection(getCurrentSectionOnly()); }
  CodeState State() const;
  std::string Message(llvm::SMLoc loc, const std::string& text) const;

  void Add(MachineInstruction instruction, llvm::StringRef bytes);
  bool IsDataReached() const;
  // Returns the bytes at the end of the data that are no instruction by
  // themselves, if `keeps_prefixes`.
  std::string DecodeData(bool keeps_prefixes);
  void EndData();
  void AddPiece(Assembly::Piece piece);
  void KeepData(llvm::StringRef data);

  void ApplyDirectivesBefore(llvm::SMLoc loc);
  absl::Status Apply(const Directive& directive);
  InstructionSet::Parsed ParseLatency(llvm::StringRef value);

  Assembly& assembly_;
  const InstructionSet& isa_;
  Decoder& decoder_;
  const InputOptions& options_;
  ExpansionGuard* guard_ = nullptr;
  const llvm::MCTargetAsmParser* parser_ = nullptr;
  std::unique_ptr<llvm::MCCodeEmitter> emitter_;

  // Data in a code section that is not yet known to be instructions, and the
  // offset in it at which each statement starts.
  std::string data_;
  std::vector<std::pair<size_t, llvm::SMLoc>> data_statements_;

  absl::flat_hash_set<const llvm::MCSymbol*> declared_;
  absl::flat_hash_set<const llvm::MCSymbol*> globals_;
  // The last label among the code, if no instruction has followed it.
  const llvm::MCSymbol* open_label_ = nullptr;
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

#endif  // MCA_INPUT_ASSEMBLY_COLLECTOR_H_
