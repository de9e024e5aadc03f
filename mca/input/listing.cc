#include "mca/input/listing.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "mca/input/lines.h"
#include "mca/input/no_return.h"
#include "mca/input/source_text.h"
#include "mca/input/x86_spelling.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using llvm::StringRef;

constexpr size_t kNotFound = StringRef::npos;

bool IsPercentages(StringRef text) {
  return text.find_first_not_of("0123456789.,% \t") == kNotFound &&
         text.find_first_of(".,") != kNotFound;
}

bool ConsumeAddress(StringRef& text, uint64_t& address) {
  text.consume_front_insensitive("0x");
  return !text.consumeInteger(16, address);
}

// What a line that starts with an address holds.
struct Entry {
  uint64_t address = 0;
  StringRef symbol;  // gdb's "main+4".
  StringRef rest;
};

// "a0: ...", "=> 0x11a0 <+16>: ..." or "0.78 : 1233: ...".
std::optional<Entry> ParseEntry(StringRef line) {
  if (const auto [head, tail] = line.split(':'); IsPercentages(head))
    line = tail;
  line = line.ltrim(" \t=>|/\\-+");  // Also the arrows of --visualize-jumps.
  Entry entry;
  if (!ConsumeAddress(line, entry.address)) return std::nullopt;
  if (line = line.ltrim(); line.consume_front("<")) {
    const size_t close = std::min(line.find(">:\t"), line.find(">: "));
    if (close == kNotFound) return std::nullopt;
    entry.symbol = line.take_front(close);
    line = line.drop_front(close + 1);
  }
  if (!line.consume_front(":") || line.empty() || !llvm::isSpace(line[0])) {
    return std::nullopt;
  }
  entry.rest = line.ltrim(" \t|/\\->+X,'");
  return entry;
}

// The name in "00a0 <fnv>:" or in gdb's first line.
std::optional<StringRef> ParseHeading(StringRef line) {
  if (!line.consume_back(":")) return std::nullopt;
  if (line.ltrim().starts_with_insensitive("Dump of assembler code")) {
    const size_t word = line.find_insensitive(" function ");
    return word == kNotFound ? "" : line.substr(word + 1).split(' ').second;
  }
  const auto [head, name] = line.split(" <");
  if (!name.ends_with(">") || head.empty() || !llvm::isHexDigit(head.back()) ||
      head.find_first_not_of("0123456789abcdefABCDEF: \t") != kNotFound) {
    return std::nullopt;
  }
  return name.drop_back();
}

// Assemblers' own labels and Arm's mapping symbols.
bool IsLocal(StringRef symbol) {
  return symbol.starts_with_insensitive(".L") || symbol.starts_with("$");
}

bool IsBranchMnemonic(StringRef mnemonic) {
  return llvm::StringSwitch<bool>(mnemonic.lower())
      .Cases({"b", "bl", "cbz", "cbnz", "tbz", "tbnz", "call", "callq"}, true)
      .Cases({"beq", "bne", "blt", "bge", "bgt", "ble", "bltu", "bgeu"}, true)
      .Cases({"beqz", "bnez", "bltz", "bgez", "bgtz", "blez"}, true)
      .StartsWith("b.", true)
      .StartsWith("loop", true)
      .StartsWith("j", !mnemonic.ends_with_insensitive("r"))
      .Default(false);
}

// The first line of perf's browser and of its --stdio2, but not of its --stdio.
bool IsPerfBrowser(StringRef line) {
  return line.contains("│") || line.trim().equals_insensitive("Percent");
}

class Translator {
 public:
  explicit Translator(const Target& target) : target_(target) {}

  SourceText Translate(StringRef text) && {
    while (!text.empty()) {
      AddLine(TakeLine(text));
      result_.text += '\n';
    }
    return std::move(result_);
  }

 private:
  void AddLine(StringRef line) {
    if (line.starts_with("Samples:")) {
      // Each function's offsets start anew.
      if (is_perf_browser_)
        label_prefix_ = absl::StrCat(".L", ++restarts_, "_");
      is_perf_browser_ = false;
    }
    is_perf_browser_ |= result_.listed.empty() && IsPerfBrowser(line);
    if (is_perf_browser_) {
      AddBrowserLine(line);
    } else if (const std::optional<Entry> entry = ParseEntry(line)) {
      AddEntry(*entry);
    } else if (const std::optional<StringRef> name = ParseHeading(line)) {
      if (!IsLocal(*name)) BeginFunction(*name);
    } else if (line.contains("LLVM-MCA-") || line.contains("OSACA-")) {
      // Only a comment that the user added: source lines may hold markers too.
      if (line.ltrim().starts_with(target_.syntax().getCommentString())) {
        result_.text += line;
      }
    } else {
      AddOrigin(line);
    }
  }

  // As in "9.90 │10:┌─→add ...". Only branch targets have an offset, so the
  // text is laid out like any assembly.
  void AddBrowserLine(StringRef line) {
    std::string plain = line.str();
    std::ranges::replace_if(
        plain, [](char c) { return !llvm::isASCII(c); }, ' ');
    StringRef text = StringRef(plain).ltrim();
    while (IsPercentages(llvm::getToken(text).first)) {
      text = llvm::getToken(text).second.ltrim();
    }
    if (const std::optional<StringRef> name = ParseHeading(text)) {
      absl::StrAppend(&result_.text, "\"", name->str(), "\":");
      return;
    }
    if (const std::optional<Entry> entry = ParseEntry(text)) {
      absl::StrAppend(&result_.text, label_prefix_, absl::Hex(entry->address),
                      ": ");
      text = entry->rest;
    }
    SourceText::Listed unused;
    // A call or jump to another function shows only its name.
    if (const auto [first, name] = llvm::getToken(text);
        line.contains("→ ") && !name.contains('*')) {
      absl::StrAppend(&result_.text, first.str(), " \"", name.trim().str(),
                      "\"");
      return;
    }
    const std::string instruction = Respell(text, unused);
    const StringRef mnemonic = llvm::getToken(instruction).first;
    const bool is_source =
        mnemonic.empty() || !llvm::isLower(mnemonic[0]) ||
        !llvm::all_of(mnemonic,
                      [](char c) { return llvm::isAlnum(c) || c == '.'; }) ||
        text.split("# ").first.split("//").first.find_first_of(";=") !=
            kNotFound ||
        text.ends_with("{") || text.ends_with(":") ||
        llvm::is_contained({"if", "else", "for", "while", "do"}, mnemonic);
    if (!is_source) result_.text += instruction;
  }

  void BeginFunction(StringRef name) {
    function_ = name;
    result_.headings.push_back({result_.text.size(), name.str()});
  }

  // "/src/a.c:4", from objdump -l.
  void AddOrigin(StringRef line) {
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

  void AddEntry(Entry entry) {
    if (entry.rest.starts_with("R_") || entry.rest.contains("_RELOC_") ||
        entry.rest.starts_with("IMAGE_REL_")) {
      const StringRef symbol = llvm::getToken(entry.rest).second.trim();
      if (!result_.listed.empty() && !IsLocal(symbol) &&
          !symbol.starts_with("*ABS*")) {
        result_.listed.back().leaves_function = true;
        result_.listed.back().never_returns =
            NeverReturns(symbol.split('-').first);
      }
      return;
    }
    const StringRef function = entry.symbol.rsplit('+').first;
    if (!function.empty() && function != function_) BeginFunction(function);
    SourceText::Listed& listed = result_.listed.emplace_back(
        SourceText::Listed{result_.text.size(), entry.address});
    const bool has_bytes = AddBytes(entry.rest);
    std::string instruction = Respell(entry.rest, listed);
    if (target_.triple().isX86() && !is_intel_) {
      is_intel_ = IsIntelSyntax(instruction, target_.registers());
      result_.is_intel = is_intel_.value_or(false);
    }
    if (has_bytes) return;
    if (result_.is_intel) RespellIntel(instruction);
    result_.text += instruction;
  }

  // Takes bytes or words in hexadecimal, all of one width, off `text`.
  bool AddBytes(StringRef& text) {
    const llvm::Triple& triple = target_.triple();
    const size_t width = llvm::getToken(text).first.size();
    // AArch64's "fadd" would pass for half a word.
    const bool is_word =
        width == 8 || width == 12 || (width == 4 && !triple.isAArch64());
    if (width != 2 && (!is_word || triple.isX86())) return false;
    // And its "dc" for a byte. Only x86 has instructions of one.
    if (width == 2 && !triple.isX86() &&
        llvm::getToken(llvm::getToken(text).second).first.size() != width) {
      return false;
    }
    std::string bytes;
    for (std::string next; true; bytes += next) {
      const auto [word, rest] = llvm::getToken(text);
      if (word.size() != width || !llvm::tryGetFromHex(word, next)) break;
      if (triple.isLittleEndian()) std::ranges::reverse(next);
      text = rest.ltrim();
    }
    const char* separator = ".byte ";
    for (const char byte : bytes) {
      absl::StrAppend(&result_.text, std::exchange(separator, ","),
                      static_cast<uint8_t>(byte));
    }
    return !bytes.empty();
  }

  // Drops comments and idle prefixes, and turns "c0 <fnv+0x20>" into a label.
  std::string Respell(StringRef text, SourceText::Listed& listed) const {
    text = text.take_front(
        std::min({text.find("# "), text.find("//"), text.find(" ; ")}));
    while (text.consume_front_insensitive("data16 ") ||
           text.consume_front_insensitive("cs ") ||
           text.consume_front_insensitive("bnd ")) {
      text = text.ltrim();
    }
    auto [code, symbol] = text.split('<');
    code = code.rtrim();
    const size_t start = code.find_last_of(" \t,") + 1;
    StringRef operand = code.substr(start);
    const bool is_address =
        start != 0 &&
        (!symbol.empty() || (IsBranchMnemonic(llvm::getToken(code).first) &&
                             !operand.contains_insensitive("h")));
    uint64_t address = 0;
    if (!is_address || !ConsumeAddress(operand, address) || !operand.empty()) {
      return code.str();
    }
    listed.target = address;
    symbol = symbol.rsplit('>').first;
    listed.never_returns = NeverReturns(symbol);
    listed.leaves_function = !symbol.empty() && !function_.empty() &&
                             symbol != function_ && !IsLocal(symbol) &&
                             symbol.find_first_of("+-") == kNotFound;
    return absl::StrCat(code.take_front(start).str(), label_prefix_,
                        absl::Hex(address));
  }

  const Target& target_;
  SourceText result_;
  StringRef function_;
  std::optional<bool> is_intel_;
  bool is_perf_browser_ = false;
  std::string label_prefix_ = ".L";
  int restarts_ = 0;
};

}  // namespace

bool LooksLikeListing(std::string_view text) {
  constexpr int kLinesSampled = 200;
  StringRef rest = text;
  int lines = 0;
  int entries = 0;
  bool has_heading = false;
  for (int i = 0; i < kLinesSampled && !rest.empty(); ++i) {
    const StringRef line = TakeLine(rest).ltrim();
    if (line.empty()) continue;
    ++lines;
    has_heading |= ParseHeading(line).has_value();
    if (line.contains_insensitive("Disassembly of") && !line.starts_with("#") &&
        !line.starts_with("//")) {
      return true;
    }
    if (IsPerfBrowser(line) && (line.starts_with_insensitive("Percent") ||
                                IsPercentages(line.split("│").first))) {
      return true;
    }
    if (!ParseEntry(line)) continue;
    if (has_heading) return true;
    ++entries;
  }
  // Assembly may have a label such as "1:" on some of its lines.
  return entries >= 2 && entries * 4 > lines * 3;
}

SourceText TranslateListing(std::string_view text, const Target& target) {
  return Translator(target).Translate(text);
}

}  // namespace mca
