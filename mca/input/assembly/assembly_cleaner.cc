#include "mca/input/assembly/assembly_cleaner.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "mca/input/assembly/source_text.h"
#include "mca/input/lines.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/spelling.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using llvm::StringRef;

bool IsNameCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$' || c == '@';
}

bool IsIrrelevant(StringRef directive) {
  static constexpr StringRef kPrefixes[] = {
      ".cfi_",   ".seh_",  ".cv_",           ".stab",      ".addrsig",
      ".size",   ".ident", ".loh",           ".linkonce",  ".build_version",
      ".symver", ".loc_",  ".gnu_attribute", ".variant_cc"};
  return llvm::any_of(kPrefixes, [&](StringRef prefix) {
    return directive.starts_with(prefix);
  });
}

bool SwitchesSection(StringRef directive) {
  return llvm::StringSwitch<bool>(directive)
      .Cases({".section", ".text", ".data", ".bss", ".previous", ".popsection",
              ".pushsection"},
             true)
      .Default(false);
}

// A C++ name with its parameters or scope, and not an address or a register.
bool IsDemangled(StringRef name) {
  if (name.empty() || !(llvm::isAlpha(name[0]) || name[0] == '_')) return false;
  if (name.contains('"') || name.contains("(%")) return false;
  return name.contains("::") || name.contains(" for ") ||
         (name.contains('(') && name.contains(')'));
}

class Cleaner {
 public:
  explicit Cleaner(const InstructionSet& isa)
      : target_(isa.target()),
        spelling_(isa.spelling()),
        comment_(target_.syntax().getCommentString()),
        is_compact_(spelling_.StartsCompact(target_.triple())) {}

  SourceText Clean(StringRef text) && {
    result_.text.reserve(text.size() + 1);
    semicolons_start_comments_ = comment_ != ";" && HasSemicolonComments(text);
    while (!text.empty()) {
      AddLine(TakeLine(text));
      result_.text += '\n';
    }
    return std::move(result_);
  }

 private:
  void Append(StringRef text) { result_.text += text; }

  StringRef WithoutComment(StringRef text) const {
    return text.take_front(text.find(comment_)).rtrim();
  }

  // NASM and MASM start a comment with one, where GNU's assembler separates
  // statements. Their dialect comes without GNU's directive for it. A one-liner
  // is taken for statements, as are those that a semicolon ends without a
  // blank.
  bool HasSemicolonComments(StringRef text) const {
    if (!text.contains(';') || !text.trim().contains('\n') ||
        text.contains_insensitive("_syntax"))
      return false;
    std::optional<unsigned> dialect;
    bool has_comment = false;
    while (!text.empty() && dialect != 0) {
      const StringRef line = WithoutComment(TakeLine(text)).ltrim();
      const auto [code, rest] = line.split(';');
      has_comment |= code.size() != line.size() &&
                     (code.empty() || llvm::isSpace(code.back()));
      if (!dialect && !code.empty() && llvm::isAlpha(code[0]))
        dialect = spelling_.DialectOf(code, target_.registers());
    }
    return has_comment && dialect.value_or(0) != 0;
  }

  void AddLine(StringRef line) {
    StringRef statement = line.ltrim();
    size_t semicolon = statement.starts_with(";")
                           ? line.size() - statement.size()
                           : StringRef::npos;
    if (semicolons_start_comments_)
      semicolon = WithoutComment(line).split('"').first.find(';');
    if (semicolon != StringRef::npos && comment_ != ";") {
      AddLine(line.take_front(semicolon).rtrim());
      Append(absl::StrCat(" ", comment_.str(),
                          line.substr(semicolon).ltrim(';').str()));
      return;
    }
    if (const StringRef code = WithoutComment(statement);
        code.ends_with(":") && IsDemangled(code.drop_back())) {
      Append(absl::StrCat("\"", code.drop_back().str(), "\":"));
      return;
    }
    const StringRef word = statement.take_while(IsNameCharacter);
    if (!word.empty() && statement.substr(word.size()).starts_with(":")) {
      if (llvm::all_of(word, llvm::isDigit))
        result_.has_suffixed_numbers = false;
      statement = statement.drop_front(word.size() + 1).ltrim();
    }
    Append(line.drop_back(statement.size()));
    if (statement.starts_with(".")) {
      AddDirective(statement);
    } else if (!statement.empty() && llvm::isAlpha(statement[0])) {
      AddInstruction(statement);
    } else {
      Append(statement);
    }
  }

  void AddDirective(StringRef statement) {
    const StringRef word = statement.take_while(IsNameCharacter);
    const std::string directive = word.lower();
    const StringRef arguments = statement.drop_front(word.size()).ltrim();
    const bool is_symbol =
        arguments.starts_with("=") || arguments.starts_with(":");
    if (is_symbol) return Append(statement);
    if (SwitchesSection(directive)) {
      is_in_debug_section_ =
          directive == ".section" &&
          (arguments.starts_with_insensitive(".debug") ||
           arguments.starts_with("__DWARF") ||
           arguments.starts_with_insensitive(".gcc_except_table"));
      if (is_in_debug_section_) return Append(".data");
    }
    if (directive == ".file") return AddFile(arguments);
    if (directive == ".loc") return AddOrigin(arguments);
    if (is_in_debug_section_ || IsIrrelevant(directive)) return;
    const StringRef values = WithoutComment(arguments);
    if (const auto data = spelling_.AsData(directive, values, is_compact_))
      return Append(*data);
    is_compact_ =
        spelling_.IsCompactAfter(directive, values).value_or(is_compact_);
    if (const auto dialect = spelling_.DialectAfter(directive))
      dialect_ = dialect;
    Append(directive);
    Append(statement.drop_front(word.size()));
  }

  // Either `1 "a.c"` or `1 "folder" "a.c"`.
  void AddFile(StringRef arguments) {
    uint32_t number = 0;
    if (arguments.consumeInteger(10, number)) return;
    file_indices_[number] = result_.files.size();
    result_.files.push_back(
        arguments.rsplit('"').first.rsplit('"').second.str());
  }

  void AddOrigin(StringRef arguments) {
    uint32_t number = 0;
    uint32_t line = 0;
    if (arguments.consumeInteger(10, number)) return;
    arguments = arguments.ltrim();
    const auto file = file_indices_.find(number);
    if (arguments.consumeInteger(10, line) || file == file_indices_.end())
      return;
    result_.origins.push_back({result_.text.size(), file->second, line});
  }

  void AddInstruction(StringRef statement) {
    const StringRef code = WithoutComment(statement);
    if (!dialect_) {
      dialect_ = spelling_.DialectOf(code, target_.registers());
      result_.dialect = dialect_.value_or(0);
    }
    const auto [mnemonic, operands] = llvm::getToken(code);
    if (IsDemangled(operands.trim()) && spelling_.NamesCode(mnemonic) &&
        !operands.contains_insensitive(" ptr ")) {
      Append(absl::StrCat(mnemonic.str(), " \"", operands.trim().str(), "\""));
    } else if (spelling_.NeedsRespelling(dialect_.value_or(0), mnemonic) ||
               code.contains("::") || code.contains(" for ")) {
      std::string respelled =
          code.contains('"')
              ? code.str()
              : absl::StrReplaceAll(code.str(), {{"::", "."}, {" for ", "."}});
      spelling_.Respell(dialect_.value_or(0), respelled);
      Append(respelled);
    } else {
      Append(code);
    }
    Append(statement.drop_front(code.size()));
  }

  const Target& target_;
  const Spelling& spelling_;
  StringRef comment_;
  bool is_compact_;
  bool semicolons_start_comments_ = false;
  SourceText result_;
  absl::flat_hash_map<uint32_t, uint32_t> file_indices_;
  std::optional<unsigned> dialect_;
  bool is_in_debug_section_ = false;
};

}  // namespace

SourceText CleanAssembly(std::string_view text, const InstructionSet& isa) {
  return Cleaner(isa).Clean(text);
}

}  // namespace mca
