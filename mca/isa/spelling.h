#ifndef MCA_ISA_SPELLING_H_
#define MCA_ISA_SPELLING_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/TargetParser/Triple.h"

namespace mca {

// How people and other tools write an instruction set, where LLVM's assembler
// needs help with that.
class Spelling {
 public:
  virtual ~Spelling() = default;

  // The assembler dialect that an instruction is in, if its operands tell.
  virtual std::optional<unsigned> DialectOf(
      llvm::StringRef /*instruction*/,
      const llvm::MCRegisterInfo& /*registers*/) const {
    return 0;
  }
  // The one that a directive switches to.
  virtual std::optional<unsigned> DialectAfter(
      llvm::StringRef /*directive*/) const {
    return std::nullopt;
  }
  // Turns what only other tools write in a dialect into what LLVM reads.
  virtual bool NeedsRespelling(unsigned dialect,
                               llvm::StringRef /*mnemonic*/) const {
    return dialect != 0;
  }
  virtual void Respell(unsigned /*dialect*/,
                       std::string& /*instruction*/) const {}
  // The same for a directive that stands for data which LLVM would not pass on.
  virtual std::optional<std::string> AsData(llvm::StringRef directive,
                                            llvm::StringRef values,
                                            bool /*is_compact*/) const {
    if (directive != ".inst") return std::nullopt;
    return ".4byte " + values.str();
  }
  // Whether the code after a directive is in a second, compact encoding.
  virtual std::optional<bool> IsCompactAfter(llvm::StringRef /*directive*/,
                                             llvm::StringRef /*values*/) const {
    return std::nullopt;
  }
  virtual bool StartsCompact(const llvm::Triple& /*triple*/) const {
    return false;
  }

  // Whether the last operand of this mnemonic, in lower case, is a place in the
  // code.
  virtual bool NamesCode(llvm::StringRef mnemonic) const {
    return mnemonic == "b" || mnemonic == "bl";
  }
  // Without the prefixes that a disassembler shows and that do nothing.
  virtual llvm::StringRef WithoutIdlePrefixes(llvm::StringRef text) const {
    return text;
  }

  // How a listing shows machine code.
  struct Words {
    size_t shortest_instruction = 4;  // In bytes.
    bool are_bytes = false;           // And never wider.
  };
  virtual Words words() const { return {}; }
  // The directive for the mode whose words have this many digits, if any.
  virtual llvm::StringRef ModeOfWords(size_t /*digits*/) const { return ""; }
};

// The mnemonic of a printed instruction, or one name for all that add to a sum.
std::string_view OperationOf(std::string_view text);

}  // namespace mca

#endif  // MCA_ISA_SPELLING_H_
