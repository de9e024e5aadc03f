#include "mca/input/listing/listing.h"

#include <string_view>

#include "llvm/ADT/StringRef.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/lines.h"
#include "mca/input/listing/addressed_listing.h"
#include "mca/input/listing/listing_lines.h"
#include "mca/input/listing/perf_browser.h"
#include "mca/isa/instruction_set.h"

namespace mca {
namespace {

using llvm::StringRef;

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

SourceText TranslateListing(std::string_view text, const InstructionSet& isa) {
  SourceText result;
  AddressedListing addressed(isa, result);
  PerfBrowser browser(isa, result);
  for (StringRef rest = text; !rest.empty(); result.text += '\n') {
    const StringRef line = TakeLine(rest);
    if (!browser.AddLine(line)) addressed.AddLine(line);
  }
  return result;
}

}  // namespace mca
