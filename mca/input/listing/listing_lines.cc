#include "mca/input/listing/listing_lines.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/isa/spelling.h"

namespace mca {
namespace {

using llvm::StringRef;

constexpr size_t kNotFound = StringRef::npos;

// "c0 <fnv>", but only a symbol's own place has its name.
bool ReadTarget(StringRef address, StringRef symbol,
                SourceText::Listed& listed) {
  uint64_t value = 0;
  if (!ConsumeAddress(address, value) || !address.empty()) return false;
  listed.target = value;
  symbol = symbol.rsplit('>').first;
  const StringRef offset =
      symbol.substr(symbol.find_last_of("+-")).drop_while([](char c) {
        return c == '+' || c == '-';
      });
  if (offset.empty() || !llvm::isDigit(offset[0])) listed.target_name = symbol;
  return true;
}

}  // namespace

bool IsPercentages(StringRef text) {
  return text.find_first_not_of("0123456789.,% \t") == kNotFound &&
         text.find_first_of(".,") != kNotFound;
}

bool ConsumeAddress(StringRef& text, uint64_t& address) {
  text.consume_front_insensitive("0x");
  return !text.consumeInteger(16, address);
}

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

std::string RespellListed(StringRef text, const Spelling& spelling,
                          StringRef label_prefix, SourceText::Listed& listed) {
  const size_t end = std::min(
      {text.find("# "), text.find("//"), text.find(" ; "), text.find("@ ")});
  if (const auto [address, symbol] = text.substr(end).ltrim("#/;@ ").split('<');
      !symbol.empty())
    listed.is_target_in_comment = ReadTarget(address.rtrim(), symbol, listed);
  auto [code, symbol] =
      spelling.WithoutIdlePrefixes(text.take_front(end)).split('<');
  code = code.rtrim();
  const size_t start = code.find_last_of(" \t,") + 1;
  const StringRef operand = code.substr(start);
  const bool is_address =
      start != 0 && (!symbol.empty() ||
                     (spelling.NamesCode(llvm::getToken(code).first.lower()) &&
                      !operand.contains_insensitive("h")));
  if (!is_address || !ReadTarget(operand, symbol, listed)) return code.str();
  listed.is_target_in_comment = false;
  return absl::StrCat(code.take_front(start).str(), label_prefix.str(),
                      absl::Hex(*listed.target));
}

}  // namespace mca
