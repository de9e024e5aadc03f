#include "mca/isa/x86/spelling.h"

#include <cstddef>
#include <optional>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "mca/isa/spelling.h"

namespace mca {
namespace {

constexpr size_t kNotFound = llvm::StringRef::npos;

bool IsRegister(llvm::StringRef word, const llvm::MCRegisterInfo& registers) {
  for (unsigned reg = 1; reg < registers.getNumRegs(); ++reg) {
    if (word.equals_insensitive(registers.getName(reg))) return true;
  }
  return false;
}

// As in "ecx", "r8d" and "DWORD PTR [rdi]".
bool Has32Bits(llvm::StringRef operand) {
  return operand.starts_with_insensitive("e") ||
         operand.starts_with_insensitive("dword") ||
         (operand.starts_with_insensitive("r") &&
          operand.ends_with_insensitive("d"));
}

// "DWORD BCST [rax]" becomes "DWORD PTR [rax]{1to16}", by the widest register.
void RespellBroadcast(std::string& instruction) {
  const llvm::StringRef text = instruction;
  const size_t keyword = text.find_insensitive("word bcst");
  if (keyword == kNotFound || keyword == 0) return;
  const char kind = llvm::toLower(text[keyword - 1]);
  const int element = kind == 'q' ? 8 : (kind == 'd' ? 4 : 2);
  int vector = text.contains_insensitive("ymm") ? 32 : 16;
  if (text.contains_insensitive("zmm")) vector = 64;
  const size_t close = text.find(']', keyword);
  if (close != kNotFound && !text.contains("{1to")) {
    instruction.insert(close + 1, absl::StrCat("{1to", vector / element, "}"));
  }
  instruction.replace(keyword, llvm::StringRef("word bcst").size(), "WORD PTR");
}

// Whether an instruction is in Intel syntax, if its operands tell.
std::optional<bool> IsIntelSyntax(llvm::StringRef instruction,
                                  const llvm::MCRegisterInfo& registers) {
  if (instruction.contains('%')) return false;
  if (instruction.contains('[')) return true;
  llvm::StringRef rest = llvm::getToken(instruction).second;
  while (!rest.empty()) {
    llvm::StringRef word;
    std::tie(word, rest) = llvm::getToken(rest, " \t,{");
    if (word.starts_with("$")) return false;
    if (!word.empty() && IsRegister(word, registers)) return true;
  }
  return std::nullopt;
}

// What only GNU's tools write in Intel syntax.
void RespellIntel(std::string& instruction) {
  absl::StrReplaceAll({{"FLAT:", ""}, {"flat:", ""}}, &instruction);
  RespellBroadcast(instruction);
  auto [mnemonic, operands] = llvm::getToken(instruction);
  operands = operands.split('#').first.trim();
  if (mnemonic.equals_insensitive("movsx") &&
      Has32Bits(operands.split(',').second.trim())) {
    instruction = absl::StrCat("movsxd ", operands.str());
  } else if (operands.starts_with("[") && operands.ends_with("]") &&
             operands.drop_front(2).starts_with_insensitive("word ptr")) {
    // An indirect branch, as in "call [QWORD PTR [rax]]".
    instruction = absl::StrCat(mnemonic.str(), " ",
                               operands.drop_front().drop_back().str());
  }
}

class X86Text : public Spelling {
 public:
  std::optional<unsigned> DialectOf(
      llvm::StringRef instruction,
      const llvm::MCRegisterInfo& registers) const override {
    return IsIntelSyntax(instruction, registers);
  }

  std::optional<unsigned> DialectAfter(
      llvm::StringRef directive) const override {
    if (directive != ".intel_syntax" && directive != ".att_syntax")
      return std::nullopt;
    return directive == ".intel_syntax" ? 1 : 0;
  }

  void Respell(unsigned dialect, std::string& instruction) const override {
    if (dialect != 0) RespellIntel(instruction);
  }

  bool NamesCode(llvm::StringRef mnemonic) const override {
    return mnemonic.starts_with("j") || mnemonic.starts_with("call") ||
           mnemonic.starts_with("loop");
  }

  llvm::StringRef WithoutIdlePrefixes(llvm::StringRef text) const override {
    while (text.consume_front_insensitive("data16 ") ||
           text.consume_front_insensitive("cs ") ||
           text.consume_front_insensitive("bnd ")) {
      text = text.ltrim();
    }
    return text;
  }

  Words words() const override {
    return {.shortest_instruction = 1, .are_bytes = true};
  }
};

}  // namespace

const Spelling& X86Spelling() {
  static const X86Text spelling;
  return spelling;
}

}  // namespace mca
