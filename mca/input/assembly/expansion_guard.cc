// LLVM's parser has no hook for expansions. The guard takes over the directives
// that begin or end one, counts, and puts the directive back under an alias
// that leads to the parser's own handling. A macro has no directive where it is
// used, so each gets a blank first line, which the parser reports.

#include "mca/input/assembly/expansion_guard.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/MC/MCAsmMacro.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SMLoc.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "mca/target/folders.h"

namespace mca {
namespace {

constexpr size_t kMostBytes = 64'000'000;
constexpr size_t kMostInstructions = 1'000'000;
constexpr size_t kMostExpansions = 250'000;
constexpr size_t kMostFiles = 2'000;
constexpr size_t kMostErrors = 1'000;

// An alias is the directive and a quote, which no input can spell. They are a
// source file, since the parser's messages need a place.
constexpr llvm::StringLiteral kAliases =
    R"(.rept" .rep" .irp" .irpc" .endr" .endmacro" .macro")";
constexpr llvm::StringLiteral kAliasFile = "<aliases>";
constexpr unsigned kBuffersAtFirst = 2;

llvm::StringRef AliasOf(llvm::StringRef directive) {
  return kAliases.substr(kAliases.find(directive.lower() + '"'),
                         directive.size() + 1);
}

// The parser matches its own directives in any case, but not an extension's.
std::vector<std::string> SpellingsOf(llvm::StringRef directive) {
  std::vector<std::string> spellings = {directive.str()};
  for (size_t letter = 1; letter < directive.size(); ++letter) {
    for (size_t i = spellings.size(); i-- > 0;) {
      spellings.push_back(spellings[i]);
      spellings.back()[letter] = llvm::toUpper(directive[letter]);
    }
  }
  return spellings;
}

// The bytes from `start` to the .endr that matches, or to the buffer's end.
size_t BodySize(const char* start) {
  const char* at = start;
  for (int depth = 1; *at != '\0' && depth > 0; ++at) {
    if (*at != '.') continue;
    const llvm::StringRef word(at, std::find(at, at + 5, '\0') - at);
    if (word.starts_with(".rep") || word.starts_with(".irp")) ++depth;
    if (word == ".endr") --depth;
  }
  return at - start;
}

// A line ends only outside quotes. Long strings in the input's own text are
// data, and no argument.
size_t LongestLine(llvm::StringRef text, bool skips_strings) {
  size_t longest = 0;
  size_t start = 0;
  bool is_quoted = false;
  for (size_t i = 0; i <= text.size(); ++i) {
    if (i < text.size() && text[i] == '\\' && is_quoted)
      ++i;
    else if (i < text.size() && text[i] == '"')
      is_quoted = !is_quoted;
    if (i < text.size() && (text[i] != '\n' || (is_quoted && !skips_strings)))
      continue;
    const llvm::StringRef line =
        text.slice(std::exchange(start, i + 1), i).ltrim();
    is_quoted = false;
    if (!skips_strings ||
        !(line.starts_with(".asci") || line.starts_with(".string")))
      longest = std::max(longest, line.size());
  }
  return longest;
}

// A parameter is used by its name, which some modes need not mark, or by
// number.
size_t CountUses(const llvm::MCAsmMacro& macro) {
  size_t uses = macro.Body.count('$');
  for (const llvm::MCAsmMacroParameter& parameter : macro.Parameters)
    uses += macro.Body.count(parameter.Name);
  return uses;
}

}  // namespace

class ExpansionGuard::ConfinedFiles : public llvm::vfs::ProxyFileSystem {
 public:
  ConfinedFiles(ExpansionGuard& guard, std::vector<std::string> folders)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()),
        guard_(guard),
        folders_(std::move(folders)) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    llvm::SmallString<128> real;
    if (const std::error_code error = llvm::sys::fs::real_path(path, real)) {
      return error;
    }
    uint64_t size = 0;
    if (!IsFileBelow(real, folders_) || llvm::sys::fs::file_size(real, size)) {
      denied_ = real;
      return std::make_error_code(std::errc::permission_denied);
    }
    denied_.clear();
    if (++guard_.files_ > kMostFiles) {
      guard_.Refuse(absl::StrCat("more than ", kMostFiles,
                                 " files are included; does '", path.str(),
                                 "' include itself?"));
    }
    guard_.CountText(size);
    if (!guard_.refusal_.empty()) {
      return std::make_error_code(std::errc::file_too_large);
    }
    return ProxyFileSystem::openFileForRead(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForReadBinary(
      const llvm::Twine& path) override {
    return openFileForRead(path);
  }

  std::string TakeDenied() { return std::exchange(denied_, {}).str().str(); }

 private:
  ExpansionGuard& guard_;
  std::vector<std::string> folders_;
  llvm::SmallString<128> denied_;
};

ExpansionGuard::ExpansionGuard(llvm::MCAsmParser& parser,
                               std::vector<std::string> folders) {
  Initialize(parser);
  getSourceManager().setIncludeDirs(folders);
  getSourceManager().setVirtualFileSystem(
      llvm::makeIntrusiveRefCnt<ConfinedFiles>(*this, std::move(folders)));
  getSourceManager().AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(kAliases, kAliasFile), {});
  buffers_ = kBuffersAtFirst;
  for (const llvm::StringRef name : {".rept", ".rep", ".irp", ".irpc"}) {
    parser.addAliasForDirective(AliasOf(name), name);
    for (const std::string& spelling : SpellingsOf(name)) {
      parser.addDirectiveHandler(
          spelling,
          {this, HandleDirective<ExpansionGuard, &ExpansionGuard::OnRepeat>});
    }
  }
  parser.addAliasForDirective(AliasOf(".macro"), ".macro");
  for (const std::string& spelling : SpellingsOf(".macro")) {
    parser.addDirectiveHandler(
        spelling,
        {this, HandleDirective<ExpansionGuard, &ExpansionGuard::OnMacro>});
  }
  // The parser itself puts these at the end of each expansion.
  for (const llvm::StringRef name : {".endr", ".endmacro"}) {
    parser.addAliasForDirective(AliasOf(name), name);
    parser.addDirectiveHandler(
        name, {this, HandleDirective<ExpansionGuard, &ExpansionGuard::OnEnd>});
  }
  // It would write to standard output.
  parser.addAliasForDirective(".print", ".warning");
  // It would fill these in one item at a time. They hold no code.
  for (const llvm::StringRef size :
       {"", ".b", ".d", ".l", ".p", ".s", ".w", ".x"}) {
    parser.addAliasForDirective((".ds" + size).str(), ".skip");
    parser.addAliasForDirective((".dcb" + size).str(), ".fill");
  }
}

ExpansionGuard::~ExpansionGuard() {
  getSourceManager().setVirtualFileSystem(nullptr);
}

void ExpansionGuard::CountInstruction() {
  if (++instructions_ <= kMostInstructions) return;
  Refuse(absl::StrCat("macros, repetitions and included files give more than ",
                      kMostInstructions, " instructions"));
}

void ExpansionGuard::CountMessage(const llvm::SMDiagnostic& diagnostic) {
  const std::string denied =
      static_cast<ConfinedFiles&>(*getSourceManager().getVirtualFileSystem())
          .TakeDenied();
  quoted_bytes_ += diagnostic.getLineContents().size();
  if (!denied.empty()) {
    Refuse(absl::StrCat("'", denied,
                        "' is not a file below the input's folder or one that "
                        "is given with -I"));
  } else if (diagnostic.getMessage().starts_with("macros cannot be nested")) {
    Refuse("macros are nested more than 20 deep; does one call itself?");
  } else if (quoted_bytes_ > kMostBytes) {
    Refuse(absl::StrCat("too many errors and warnings, such as: ",
                        diagnostic.getMessage().str()));
  } else if (diagnostic.getFilename() == "<instantiation>" &&
             ++errors_ > kMostErrors) {
    Refuse(absl::StrCat(
        "more than ", kMostErrors,
        " errors and warnings in macros and repetitions, such as: ",
        diagnostic.getMessage().str()));
  }
}

llvm::SMDiagnostic ExpansionGuard::Relocate(
    const llvm::SMDiagnostic& diagnostic) {
  if (diagnostic.getFilename() != kAliasFile) return diagnostic;
  const bool is_note = diagnostic.getKind() == llvm::SourceMgr::DK_Note;
  return getSourceManager().GetMessage(
      is_note ? outermost_repeat_ : last_directive_, diagnostic.getKind(),
      diagnostic.getMessage());
}

bool ExpansionGuard::OnRepeat(llvm::StringRef directive, llvm::SMLoc loc) {
  if (depth_++ == 0) outermost_repeat_ = loc;
  const llvm::StringRef spelling = getTok().getString();
  const bool has_count = directive.starts_with_insensitive(".rep");
  const char* start = getTok().getLoc().getPointer();
  const llvm::StringRef list(start, has_count ? 0 : std::strcspn(start, "\n"));
  // The parser crashes on what looks like a macro's named argument.
  if (list.take_front(list.find_first_of("\"#;/@")).contains('=')) {
    return Error(loc, "an item with '=' in it needs quotes");
  }
  // A list cannot give more copies, or longer ones, than it has characters.
  auto count = static_cast<int64_t>(list.size());
  if (has_count && getParser().parseAbsoluteExpression(count)) return true;
  if (count < 0) return Error(loc, "the count is negative");
  const size_t body = BodySize(getTok().getLoc().getPointer());
  // Searching it is work too, and a comment can make it seem far longer.
  bytes_ += body;
  CountText(std::min<size_t>(count, kMostBytes + 1) * body);
  if (!refusal_.empty()) return false;
  if (has_count) {
    getLexer().UnLex(llvm::AsmToken(llvm::AsmToken::Integer, spelling, count));
  }
  return PutBack(directive, loc);
}

bool ExpansionGuard::OnMacro(llvm::StringRef directive, llvm::SMLoc loc) {
  CheckMacros();
  if (getTok().is(llvm::AsmToken::Identifier) ||
      getTok().is(llvm::AsmToken::String)) {
    new_macro_ = getTok().getIdentifier();
  } else {
    return Error(loc, "a macro's name must start with a letter, '_' or '.'");
  }
  if (getContext().lookupMacro(new_macro_) != nullptr) new_macro_ = "";
  return PutBack(directive, loc);
}

void ExpansionGuard::CheckMacros() {
  if (llvm::MCAsmMacro* macro =
          new_macro_.empty() ? nullptr : getContext().lookupMacro(new_macro_)) {
    new_macro_ = "";
    most_uses_ = std::max(most_uses_, CountUses(*macro));
    macro->Body = bodies_.emplace_back("\n" + macro->Body.str());
  }
  if (bodies_.empty() || !refusal_.empty()) return;
  const llvm::SourceMgr& sources = getSourceManager();
  while (measured_buffers_ < sources.getNumBuffers()) {
    const llvm::StringRef text =
        sources.getMemoryBuffer(++measured_buffers_)->getBuffer();
    longest_line_ =
        std::max(longest_line_, LongestLine(text, measured_buffers_ == 1));
  }
  CountText(0);
  if (most_uses_ * longest_line_ > kMostBytes) {
    Refuse(absl::StrCat("a macro's arguments could give more than ",
                        kMostBytes / 1'000'000,
                        " MB of text; do they grow at each level?"));
  }
}

bool ExpansionGuard::OnEnd(llvm::StringRef directive, llvm::SMLoc loc) {
  if (directive == ".endr" && depth_ != 0) --depth_;
  CountText(0);
  if (!refusal_.empty()) return false;
  if (buffers_ == kBuffersAtFirst) {
    return Error(loc, "'" + directive + "' ends nothing");
  }
  return PutBack(directive, loc);
}

bool ExpansionGuard::PutBack(llvm::StringRef directive, llvm::SMLoc loc) {
  last_directive_ = loc;
  getLexer().UnLex(
      llvm::AsmToken(llvm::AsmToken::Identifier, AliasOf(directive)));
  return false;
}

void ExpansionGuard::CountText(size_t expected_bytes) {
  const llvm::SourceMgr& sources = getSourceManager();
  while (buffers_ < sources.getNumBuffers()) {
    bytes_ += sources.getMemoryBuffer(++buffers_)->getBufferSize();
  }
  if (bytes_ + expected_bytes > kMostBytes) {
    Refuse(
        absl::StrCat("macros, repetitions and included files give more than ",
                     kMostBytes / 1'000'000, " MB of text"));
  } else if (buffers_ > kMostExpansions) {
    Refuse(absl::StrCat("macros and repetitions are expanded more than ",
                        kMostExpansions, " times"));
  }
}

void ExpansionGuard::Refuse(const std::string& reason) {
  if (refusal_.empty()) refusal_ = reason;
  getLexer().setBuffer(kAliases.substr(kAliases.size()));
}

}  // namespace mca
