#include "mca/input/collector.h"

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
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/SMLoc.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/input/assembly.h"
#include "mca/input/input_options.h"
#include "mca/model/machine_overrides.h"
#include "mca/target/control_flow.h"
#include "mca/target/cpu.h"
#include "mca/target/decoder.h"
#include "mca/target/instruction_set.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr llvm::StringLiteral kBlanks = " \t";
constexpr size_t kMostPrefixBytes = 14;
constexpr size_t kMostWarnings = 20;

// RISC-V's .insn, and its call, which is two instructions.
bool StandsForItsEncoding(const llvm::MCInst& inst, const Target& target) {
  if (!target.triple().isRISCV()) return false;
  const llvm::StringRef name = target.opcodes().getName(inst.getOpcode());
  return name.starts_with("Insn") || name.starts_with("PseudoCALL");
}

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
      target_(*cpu.target),
      decoder_(decoder),
      options_(options) {
  if (!options.assembles_text) return;
  emitter_.reset(target_.llvm_target().createMCCodeEmitter(target_.opcodes(),
                                                           getContext()));
}

std::vector<std::string> Collector::Complete() {
  ApplyDirectivesBefore({});
  if (assembly_.instructions.empty()) DecodeData(/*keeps_prefixes=*/false);
  EndData();
  for (Assembly::Label& label : assembly_.labels) {
    label.is_declared = declared_.contains(label.symbol);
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
  if (StandsForItsEncoding(inst, target_)) {
    data_ = bytes.str();
    data_statements_ = {{0, getStartTokLoc()}};
    DecodeData(/*keeps_prefixes=*/false);
    return;
  }
  MachineInstruction decoded;
  if (!prefixes.empty() && fixups.empty() &&
      decoder_.Decode(bytes.str(), 0, decoded) &&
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
  if (options_.reads_annotations) {
    target_.facts().TrackState(instruction.inst, annotations_);
  }
  instruction.placement.size = bytes.size();
  assembly_.bytes += bytes;
  assembly_.instructions.push_back(std::move(instruction));
}

void Collector::emitBytes(llvm::StringRef data) {
  if (emitter_ == nullptr || !IsInCode()) return;
  const llvm::SMLoc loc = getStartTokLoc();
  if (data_statements_.empty() || data_statements_.back().second != loc) {
    ApplyDirectivesBefore(loc);
    data_statements_.emplace_back(data_.size(), loc);
    if (!IsInMainText(loc)) guard_->CountInstruction();
  }
  data_ += data;
}

// Constants lie among the code too, but under a label that nothing runs into.
bool Collector::IsDataReached() const {
  const auto& labels = assembly_.labels;
  if (labels.empty() || labels.back().index != next_index()) return true;
  if (assembly_.instructions.empty()) {
    return declared_.contains(labels.back().symbol);
  }
  const Flow flow = FlowOf(assembly_.instructions.back().inst, target_);
  return flow == Flow::kNext || flow == Flow::kBranch;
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
    const bool is_valid = decoder_.Decode(rest, 0, instruction);
    const size_t size = instruction.placement.size;
    offset += size;
    if (is_valid) {
      instruction.inst.setLoc(statement->second);
      Add(std::move(instruction), rest.substr(0, size));
    } else if (keeps_prefixes && target_.triple().isX86() &&
               rest.size() <= kMostPrefixBytes &&
               rest.find_first_not_of("\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2"
                                      "\xf3@ABCDEFGHIJKLMNO") ==
                   std::string_view::npos) {
      return std::string(rest);
    } else if (std::exchange(last_warned, statement->second) !=
                   statement->second &&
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
  data_.clear();
  data_statements_.clear();
}

void Collector::emitLabel(llvm::MCSymbol* symbol, llvm::SMLoc loc) {
  MCStreamer::emitLabel(symbol, loc);
  EndData();
  if (IsInCode()) assembly_.labels.push_back({next_index(), symbol});
}

void Collector::emitCodeAlignment(llvm::Align alignment,
                                  const llvm::MCSubtargetInfo* /*subtarget*/,
                                  unsigned most_bytes) {
  EndData();
  if (!IsInCode()) return;
  assembly_.boundaries.push_back(
      {next_index(), getCurrentSectionOnly(), alignment, most_bytes});
}

void Collector::emitValueToAlignment(llvm::Align alignment, int64_t /*fill*/,
                                     uint8_t /*fill_size*/,
                                     unsigned most_bytes) {
  emitCodeAlignment(alignment, nullptr, most_bytes);
}

void Collector::changeSection(llvm::MCSection* section, uint32_t subsection) {
  EndData();
  MCStreamer::changeSection(section, subsection);
  assembly_.boundaries.push_back({next_index(), section});
}

bool Collector::emitSymbolAttribute(llvm::MCSymbol* symbol,
                                    llvm::MCSymbolAttr attribute) {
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

// A Mach-O section is not text until it has instructions, so it goes by name.
bool Collector::IsInCode() const {
  const llvm::MCSection* section = getCurrentSectionOnly();
  return section != nullptr &&
         (section->isText() || section->getName().contains_insensitive("text"));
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
    return markers.End(text.ltrim(kBlanks), next_index());
  }
  if (text.consume_front("BEGIN")) {
    return markers.Begin(text.ltrim(kBlanks), next_index());
  }
  if (!options_.reads_annotations) return absl::OkStatus();
  const auto [kind, value] = text.split(' ');
  const InstructionSet::Parsed parsed =
      kind == "LATENCY"
          ? ParseLatency(value)
          : target_.facts().ParseAnnotation(kind, value, annotations_);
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
