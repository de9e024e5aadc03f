#include "mca/input/listing/addressed_listing.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/listing/listing_lines.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/spelling.h"

namespace mca {
namespace {

using llvm::StringRef;

constexpr size_t kNotFound = StringRef::npos;

}  // namespace

void AddressedListing::AddLine(StringRef line) {
  if (const std::optional<Entry> entry = ParseEntry(line)) {
    AddEntry(*entry);
  } else if (const std::optional<StringRef> name = ParseHeading(line)) {
    if (!IsLocalName(*name)) BeginFunction(*name);
  } else if (line.consume_front_insensitive("Disassembly of section ")) {
    result_.headings.push_back(
        {result_.text.size(), line.rtrim(':').str(), /*is_section=*/true});
  } else if (line.contains("LLVM-MCA-") || line.contains("OSACA-")) {
    // Only a comment that the user added: source lines may hold markers too.
    if (line.ltrim().starts_with(target_.syntax().getCommentString()))
      result_.text += line;
  } else {
    AddOrigin(line);
  }
}

void AddressedListing::BeginFunction(StringRef name) {
  function_ = name;
  result_.headings.push_back({result_.text.size(), name.str()});
}

// "/src/a.c:4", from objdump -l.
void AddressedListing::AddOrigin(StringRef line) {
  line.consume_front("; ");
  const auto [file, number] = line.split(" (discriminator").first.rsplit(':');
  uint32_t value = 0;
  if (number.getAsInteger(10, value) || !file.contains('.') ||
      file.find_first_of(" \t") != kNotFound) {
    return;
  }
  if (result_.files.empty() || result_.files.back() != file) {
    result_.files.push_back(file.str());
  }
  result_.origins.push_back({result_.text.size(),
                             static_cast<uint32_t>(result_.files.size() - 1),
                             value});
}

void AddressedListing::AddEntry(Entry entry) {
  if (entry.rest.starts_with("R_") || entry.rest.contains("_RELOC_") ||
      entry.rest.starts_with("IMAGE_REL_")) {
    return AddRelocation(entry);
  }
  const StringRef function = entry.symbol.rsplit('+').first;
  if (!function.empty() && function != function_) BeginFunction(function);
  const StringRef mode =
      spelling_.ModeOfWords(llvm::getToken(entry.rest).first.size());
  const std::string bytes = TakeBytes(entry.rest);
  // Data among the code, where the disassembler knows it to be that.
  if (llvm::is_contained({".word", ".short", ".long", ".quad"},
                         llvm::getToken(entry.rest).first) ||
      (entry.rest.starts_with(".byte") &&
       spelling_.words().shortest_instruction != 1)) {
    return;
  }
  SourceText::Listed& listed = result_.listed.emplace_back(
      SourceText::Listed{result_.text.size(), entry.address});
  if (!entry.rest.empty()) last_instruction_ = result_.listed.size() - 1;
  std::string instruction = RespellListed(entry.rest, spelling_, ".L", listed);
  if (!dialect_) {
    dialect_ = spelling_.DialectOf(instruction, target_.registers());
    result_.dialect = dialect_.value_or(0);
  }
  if (bytes.empty()) {
    spelling_.Respell(result_.dialect, instruction);
    result_.text += instruction;
    return;
  }
  // Bytes so far are decoded at the alignment, and so in their own mode.
  if (!mode.empty() && std::exchange(mode_, mode) != mode)
    absl::StrAppend(&result_.text, ".p2align 0;", mode.str(), ";");
  const char* separator = ".byte ";
  for (const char byte : bytes)
    absl::StrAppend(&result_.text, std::exchange(separator, ","),
                    static_cast<uint8_t>(byte));
}

// As in "R_X86_64_PC32 counter-0x4". Further ones of an instruction are hints.
void AddressedListing::AddRelocation(const Entry& entry) {
  if (result_.listed.empty()) return;
  SourceText::Listed& listed = result_.listed[last_instruction_];
  if (listed.relocation ||
      entry.address - listed.address >= sizeof(MachineInstruction::bytes))
    return;
  auto [type, symbol] = llvm::getToken(entry.rest);
  symbol = symbol.trim();
  int64_t addend = 0;
  const size_t sign = symbol.find_last_of("+-");
  if (uint64_t magnitude = 0;
      sign != kNotFound &&
      !symbol.substr(sign + 1).getAsInteger(0, magnitude)) {
    addend = static_cast<int64_t>(symbol[sign] == '-' ? -magnitude : magnitude);
    symbol = symbol.take_front(sign);
  }
  listed.relocation = {entry.address, type.str(), symbol.split('@').first.str(),
                       addend};
}

// Takes bytes or words in hexadecimal, all of one width, off `text`.
std::string AddressedListing::TakeBytes(StringRef& text) {
  const Spelling::Words words = spelling_.words();
  const size_t width = llvm::getToken(text).first.size();
  // A mnemonic such as "fadd" would pass for half a word, and "dc" for a byte.
  const bool is_word =
      !words.are_bytes && (width == 8 || width == 12 ||
                           (width == 4 && words.shortest_instruction <= 2));
  const bool is_byte =
      width == 2 &&
      (words.shortest_instruction == 1 ||
       llvm::getToken(llvm::getToken(text).second).first.size() == width);
  std::string bytes;
  for (std::string next; is_word || is_byte; bytes += next) {
    const auto [word, rest] = llvm::getToken(text);
    if (word.size() != width || !llvm::tryGetFromHex(word, next)) break;
    if (target_.triple().isLittleEndian()) std::ranges::reverse(next);
    text = rest.ltrim();
    // A tab ends them, before a mnemonic that may be all hexadecimal digits.
    if (rest.ltrim(' ').starts_with("\t")) return bytes + next;
  }
  return bytes;
}

}  // namespace mca
