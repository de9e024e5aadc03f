#include "tests/fuzz/text_mutator.h"

#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mca {
namespace {

using llvm::StringRef;

constexpr StringRef kNumbers[] = {
    "0",  "1",   "2",   "3",    "7",    "-1",         "63",
    "64", "100", "255", "1000", "4096", "4294967296", "9223372036854775807"};

// The runs of characters for which `is_inside` holds.
std::vector<StringRef> RunsOf(StringRef text, bool (*is_inside)(char)) {
  std::vector<StringRef> runs;
  while (!(text = text.drop_until(is_inside)).empty()) {
    runs.push_back(text.take_while(is_inside));
    text = text.drop_front(runs.back().size());
  }
  return runs;
}

}  // namespace

std::string MutateText(std::string text, std::minstd_rand& random) {
  enum Change : uint8_t { kNumber, kWord, kCopyLine, kDropLine, kChanges };
  const auto change = static_cast<Change>(random() % kChanges);
  std::vector<StringRef> runs =
      change == kNumber || change == kWord
          ? RunsOf(text, llvm::isAlnum)
          : RunsOf(text, [](char c) { return c != '\n'; });
  if (change == kNumber) {
    std::erase_if(runs, [](StringRef run) { return !llvm::isDigit(run[0]); });
  }
  if (runs.empty()) return text;
  const auto any = [&](const auto& choices) {
    return choices[random() % std::size(choices)];
  };
  const StringRef old = any(runs);
  std::string replacement;
  if (change == kNumber) replacement = any(kNumbers);
  if (change == kWord) replacement = any(runs);
  if (change == kCopyLine) replacement = (any(runs) + "\n" + old).str();
  text.replace(old.data() - text.data(), old.size(), replacement);
  return text;
}

}  // namespace mca
