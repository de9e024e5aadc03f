#include "mca/input/assembly/collector.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCDirectives.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SMLoc.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/region_markers.h"
#include "mca/input/input_options.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/model/machine_overrides.h"

namespace mca {
namespace {

constexpr llvm::StringLiteral kBlanks = " \t";
constexpr size_t kMostWarnings = 20;
// A longer filling is taken for data, and not for instructions.
constexpr int64_t kLongestRunningFill = 4096;

using Kind = Assembly::Piece::Kind;

}  // namespace

std::string FormatDiagnostic(const llvm::SMDiagnostic& diagnostic) {
  std::string text;
  llvm::raw_string_ostream out(text);
  diagnostic.print(nullptr, out, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  return llvm::StringRef(text).rtrim().str();
}

Collector::Collector(Assembly& assembly, const Cpu& cpu, Decoder& decoder,
                     const InputOptions& options)
    : MCStreamer(assembly.context->get()),
      assembly_(assembly),
      isa_(*cpu.isa),
      decoder_(decoder),
      options_(options) {
  if (!options.assembles_text) return;
  emitter_.reset(cpu.target->llvm_target().createMCCodeEmitter(
      cpu.target->opcodes(), getContext()));
}

std::vector<std::string> Collector::Complete() {
  ApplyDirectivesBefore({});
  if (assembly_.instructions.empty()) DecodeData(/*keeps_prefixes=*/false);
  EndData();
  for (Assembly::Piece& piece : assembly_.pieces) {
    piece.is_declared = declared_.contains(piece.symbol);
    piece.is_global = globals_.contains(piece.symbol);
  }
  assembly_.llvm_regions = std::move(llvm_markers_).Finish(next_index());
  assembly_.osaca_regions = std::move(osaca_markers_).Finish(next_index());
  return std::move(errors_);
}

void Collector::HandleComment(llvm::SMLoc loc, llvm::StringRef text) {
  // LLVM gives an empty comment that ends the file a length of -1.
  if (text.size() == llvm::StringRef::npos) return;
  text = text.ltrim(kBlanks);
  const bool is_osaca =
      options_.reads_osaca_comments &&
      (text.starts_with("OSACA-BEGIN") || text.starts_with("OSACA-END"));
  if (!text.consume_front(is_osaca ? "OSACA-" : "LLVM-MCA-")) return;
  // The lexer passes a comment again each time that it looks ahead over it.
  if (IsInMainText(loc)) {
    if (last_directive_ != nullptr && loc.getPointer() <= last_directive_)
      return;
    last_directive_ = loc.getPointer();
  }
  directives_.push_back({loc, text, is_osaca});
}

void Collector::emitInstruction(const llvm::MCInst& inst,
                                const llvm::MCSubtargetInfo& subtarget) {
  if (inst.getLoc().isValid()) {
    ApplyDirectivesBefore(inst.getLoc());
    if (!IsInMainText(inst.getLoc())) guard_->CountInstruction();
  }
  MachineInstruction instruction = {.inst = inst};
  if (emitter_ == nullptr) return Add(std::move(instruction), "");

  llvm::SmallString<32> bytes;
  llvm::SmallVector<llvm::MCFixup, 2> fixups;
  emitter_->encodeInstruction(inst, bytes, fixups, subtarget);
  const std::string prefixes = DecodeData(/*keeps_prefixes=*/true);
  bytes.insert(bytes.begin(), prefixes.begin(), prefixes.end());
  if (isa_.StandsForItsEncoding(inst)) {
    if (const llvm::MCExpr* operand = FirstExpression(inst);
        operand != nullptr && !bytes.empty())
      assembly_.lost_operands.emplace_back(next_index(), operand);
    data_ = bytes.str();
    data_statements_ = {{0, getStartTokLoc()}};
    DecodeData(/*keeps_prefixes=*/false);
    return;
  }
  MachineInstruction decoded;
  if (!prefixes.empty() && fixups.empty() &&
      decoder_.Decode(bytes.str(), 0, State(), decoded) &&
      decoded.placement.size == bytes.size()) {
    instruction = std::move(decoded);
  }
  if (!instruction.inst.getLoc().isValid() &&
      !options_.markers_miss_expansions) {
    instruction.inst.setLoc(getStartTokLoc());
  }
  Add(std::move(instruction), bytes);
}

void Collector::Add(MachineInstruction instruction, llvm::StringRef bytes) {
  if (instruction.inst.getLoc().isValid() ||
      !options_.markers_miss_expansions) {
    instruction.annotations = annotations_;
  }
  instruction.annotations.state =
      isa_.InMode(State(), instruction.annotations.state);
  if (options_.reads_annotations || !isa_.HasAnnotatedState())
    isa_.TrackState(instruction, annotations_.state);
  open_label_ = nullptr;
  instruction.placement.size = bytes.size();
  assembly_.bytes += bytes;
  assembly_.instructions.push_back(std::move(instruction));
}

void Collector::emitBytes(llvm::StringRef data) {
  if (emitter_ == nullptr) return;
  if (!IsInCode()) return KeepData(data);
  const llvm::SMLoc loc = getStartTokLoc();
  if (data_statements_.empty() || data_statements_.back().second != loc) {
    ApplyDirectivesBefore(loc);
    data_statements_.emplace_back(data_.size(), loc);
    if (!IsInMainText(loc)) guard_->CountInstruction();
  }
  data_ += data;
}

void Collector::emitValueImpl(const llvm::MCExpr* value, unsigned size,
                              llvm::SMLoc /*loc*/) {
  AddPiece({.kind = Kind::kValue, .size = size, .value = value});
}

void Collector::emitFill(const llvm::MCExpr& bytes, uint64_t value,
                         llvm::SMLoc loc) {
  emitFill(bytes, 1, static_cast<int64_t>(value), loc);
}

// Other than with zeros, this is a way to write instructions.
void Collector::emitFill(const llvm::MCExpr& count, int64_t size, int64_t value,
                         llvm::SMLoc /*loc*/) {
  int64_t times = 0;
  if (IsInCode() && value != 0 && size > 0 && size <= 8 &&
      count.evaluateAsAbsolute(times) && times <= kLongestRunningFill / size) {
    for (int64_t i = 0; i < times && guard_->refusal().empty(); ++i) {
      guard_->CountInstruction();
      emitIntValue(value, size);
    }
    return;
  }
  AddPiece({.kind = Kind::kGap,
            .size = static_cast<uint64_t>(size),
            .value = &count});
}

void Collector::emitNops(int64_t bytes, int64_t /*longest*/,
                         llvm::SMLoc /*loc*/,
                         const llvm::MCSubtargetInfo& /*subtarget*/) {
  AddPiece({.kind = Kind::kNoOps, .size = static_cast<uint64_t>(bytes)});
}

void Collector::emitValueToOffset(const llvm::MCExpr* offset,
                                  unsigned char /*value*/,
                                  llvm::SMLoc /*loc*/) {
  AddPiece({.kind = Kind::kOrigin, .value = offset});
}

CodeState Collector::State() const {
  return isa_.InMode(isa_.StateOfAssembler(parser_->getSTI()),
                     annotations_.state);
}

// Constants lie among the code too, but where nothing runs into them.
bool Collector::IsDataReached() const {
  const auto& code = assembly_.instructions;
  if (!assembly_.source.listed.empty()) return true;
  if (code.empty())
    return open_label_ == nullptr || declared_.contains(open_label_);
  Transfer transfer = isa_.TransferOf(code.back());
  if (code.size() > 1 && isa_.TransferOf(code.end()[-2]).has_delay_slot)
    transfer = isa_.TransferOf(code.end()[-2]);
  return transfer.flow == Flow::kCall ? open_label_ == nullptr
                                      : transfer.falls_through();
}

std::string Collector::DecodeData(bool keeps_prefixes) {
  if (data_.empty()) return "";
  const std::string data = std::exchange(data_, {});
  const auto statements = std::exchange(data_statements_, {});
  auto statement = statements.begin();
  llvm::SMLoc last_warned;
  for (size_t offset = 0; offset < data.size();) {
    while (statement + 1 != statements.end() && statement[1].first <= offset) {
      ++statement;
    }
    const std::string_view rest = std::string_view(data).substr(offset);
    MachineInstruction instruction;
    const bool is_valid = decoder_.Decode(rest, 0, State(), instruction);
    const size_t size = instruction.placement.size;
    offset += size;
    if (is_valid) {
      instruction.inst.setLoc(statement->second);
      Add(std::move(instruction), rest.substr(0, size));
      continue;
    }
    if (keeps_prefixes && isa_.ArePrefixes(rest)) return std::string(rest);
    KeepData(rest.substr(0, size));
    // Zeros are padding or a trap.
    if (rest.find_first_not_of('\0') >= size) continue;
    if (std::exchange(last_warned, statement->second) != statement->second &&
        assembly_.warnings.size() <= kMostWarnings) {
      assembly_.warnings.push_back(
          assembly_.warnings.size() == kMostWarnings
              ? "more bytes that are no instruction are left out"
              : Message(statement->second,
                        "these bytes are no instruction, and are left out"));
    }
  }
  return "";
}

void Collector::EndData() {
  if (!data_.empty() && IsDataReached()) DecodeData(/*keeps_prefixes=*/false);
  KeepData(std::exchange(data_, {}));
  data_statements_.clear();
}

void Collector::AddPiece(Assembly::Piece piece) {
  EndData();
  piece.index = next_index();
  assembly_.pieces.push_back(piece);
}

void Collector::KeepData(llvm::StringRef data) {
  if (data.empty()) return;
  std::vector<Assembly::Piece>& pieces = assembly_.pieces;
  if (pieces.empty() || pieces.back().kind != Kind::kBytes ||
      pieces.back().index != next_index()) {
    pieces.push_back({.kind = Kind::kBytes,
                      .index = next_index(),
                      .limit = assembly_.data.size()});
  }
  pieces.back().size += data.size();
  assembly_.data += data;
}

void Collector::emitLabel(llvm::MCSymbol* symbol, llvm::SMLoc loc) {
  MCStreamer::emitLabel(symbol, loc);
  AddPiece({.kind = Kind::kLabel,
            .symbol = symbol,
            .offset = assembly_.OffsetOf(loc)});
  if (IsInCode()) open_label_ = symbol;
}

void Collector::emitCodeAlignment(llvm::Align alignment,
                                  const llvm::MCSubtargetInfo* /*subtarget*/,
                                  unsigned most_bytes) {
  AddPiece({.kind = Kind::kAlignment,
            .size = alignment.value(),
            .limit = most_bytes != 0 ? most_bytes : alignment.value()});
}

void Collector::emitValueToAlignment(llvm::Align alignment, int64_t /*fill*/,
                                     uint8_t /*fill_size*/,
                                     unsigned most_bytes) {
  emitCodeAlignment(alignment, nullptr, most_bytes);
}

void Collector::changeSection(llvm::MCSection* section, uint32_t subsection) {
  AddPiece({.kind = Kind::kSection, .section = section});
  MCStreamer::changeSection(section, subsection);
}

bool Collector::emitSymbolAttribute(llvm::MCSymbol* symbol,
                                    llvm::MCSymbolAttr attribute) {
  if (attribute == llvm::MCSA_Global || attribute == llvm::MCSA_Weak)
    globals_.insert(symbol);
  if (attribute == llvm::MCSA_Global ||
      attribute == llvm::MCSA_ELF_TypeFunction) {
    declared_.insert(symbol);
  }
  return true;
}

llvm::Expected<unsigned> Collector::tryEmitDwarfFileDirective(
    unsigned number, llvm::StringRef folder, llvm::StringRef file,
    std::optional<llvm::MD5::MD5Result> checksum,
    std::optional<llvm::StringRef> source, unsigned unit) {
  if (number > kMaxParameter) {
    return llvm::createStringError("the file's number is too large");
  }
  return MCStreamer::tryEmitDwarfFileDirective(number, folder, file, checksum,
                                               source, unit);
}

bool Collector::IsInMainText(llvm::SMLoc loc) const {
  const std::string& text = assembly_.source.text;
  return loc.getPointer() >= text.data() &&
         loc.getPointer() <= text.data() + text.size();
}

std::string Collector::Message(llvm::SMLoc loc, const std::string& text) const {
  return FormatDiagnostic(
      assembly_.sources.GetMessage(loc, llvm::SourceMgr::DK_Error, text));
}

void Collector::ApplyDirectivesBefore(llvm::SMLoc loc) {
  // Having looked ahead, the lexer may have passed later comments.
  while (!directives_.empty() &&
         !(IsInMainText(loc) && IsInMainText(directives_.front().loc) &&
           directives_.front().loc.getPointer() > loc.getPointer())) {
    const Directive directive = directives_.front();
    directives_.pop_front();
    DecodeData(/*keeps_prefixes=*/false);
    const absl::Status status = Apply(directive);
    if (status.ok()) continue;
    // Finding a place takes as long as there are expansions.
    errors_.push_back(
        errors_.size() < kMostErrorsShown
            ? Message(directive.loc, std::string(status.message()))
            : "");
  }
}

absl::Status Collector::Apply(const Directive& directive) {
  llvm::StringRef text = directive.text;
  RegionMarkers& markers = directive.is_osaca ? osaca_markers_ : llvm_markers_;
  if (text.consume_front("END")) {
    return markers.End(text.ltrim(kBlanks), next_index(),
                       assembly_.OffsetOf(directive.loc));
  }
  if (text.consume_front("BEGIN")) {
    return markers.Begin(text.ltrim(kBlanks), next_index(),
                         assembly_.OffsetOf(directive.loc));
  }
  if (!options_.reads_annotations) return absl::OkStatus();
  const auto [kind, value] = text.split(' ');
  const InstructionSet::Parsed parsed =
      kind == "LATENCY" ? ParseLatency(value)
                        : isa_.ParseAnnotation(kind, value, annotations_.state);
  if (parsed == InstructionSet::Parsed::kOk) return absl::OkStatus();
  return absl::InvalidArgumentError(
      parsed == InstructionSet::Parsed::kUnknownKind
          ? absl::StrFormat("unknown annotation LLVM-MCA-%s", kind.str())
          : absl::StrFormat("'%s' is not a value for LLVM-MCA-%s", value.str(),
                            kind.str()));
}

// Anything but a number ends the annotation.
InstructionSet::Parsed Collector::ParseLatency(llvm::StringRef value) {
  annotations_.latency = std::nullopt;
  unsigned cycles = 0;
  if (value.trim().getAsInteger(10, cycles)) return InstructionSet::Parsed::kOk;
  if (cycles > kMaxParameter) return InstructionSet::Parsed::kBadValue;
  annotations_.latency = cycles;
  return InstructionSet::Parsed::kOk;
}

}  // namespace mca
