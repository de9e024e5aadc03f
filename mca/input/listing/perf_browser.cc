#include "mca/input/listing/perf_browser.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/listing/listing_lines.h"

namespace mca {

using llvm::StringRef;

bool IsPerfBrowser(StringRef line) {
  return line.contains("│") || line.trim().equals_insensitive("Percent");
}

bool PerfBrowser::AddLine(StringRef line) {
  // Each function's offsets start anew.
  if (line.starts_with("Samples:") && std::exchange(is_active_, false))
    label_prefix_ = absl::StrCat(".L", ++restarts_, "_");
  is_active_ |= result_.listed.empty() && IsPerfBrowser(line);
  if (is_active_) AddOwnLine(line);
  return is_active_;
}

void PerfBrowser::AddOwnLine(StringRef line) {
  std::string plain = line.str();
  std::ranges::replace_if(plain, [](char c) { return !llvm::isASCII(c); }, ' ');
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
    absl::StrAppend(&result_.text, first.str(), " \"", name.trim().str(), "\"");
    return;
  }
  const std::string instruction =
      RespellListed(text, spelling_, label_prefix_, unused);
  const StringRef mnemonic = llvm::getToken(instruction).first;
  const bool is_source =
      mnemonic.empty() || !llvm::isLower(mnemonic[0]) ||
      !llvm::all_of(mnemonic,
                    [](char c) { return llvm::isAlnum(c) || c == '.'; }) ||
      text.split("# ").first.split("//").first.find_first_of(";=") !=
          StringRef::npos ||
      text.ends_with("{") || text.ends_with(":") ||
      llvm::is_contained({"if", "else", "for", "while", "do"}, mnemonic);
  if (!is_source) result_.text += instruction;
}

}  // namespace mca
