#include "mca/input/assembly/symbol_values.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/input/flow/image.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"

namespace mca {
namespace {

using Use = RelocationKind::Use;

// Symbols can stand for each other without end.
constexpr int kMostNodes = 256;

uint64_t Combine(llvm::MCBinaryExpr::Opcode opcode, uint64_t left,
                 uint64_t right) {
  const auto dividend = static_cast<int64_t>(left);
  switch (opcode) {
    case llvm::MCBinaryExpr::Add:
      return left + right;
    case llvm::MCBinaryExpr::Sub:
      return left - right;
    case llvm::MCBinaryExpr::Mul:
      return left * right;
    case llvm::MCBinaryExpr::Div:
      return static_cast<int64_t>(right) > 0
                 ? dividend / static_cast<int64_t>(right)
                 : 0;
    case llvm::MCBinaryExpr::Mod:
      return static_cast<int64_t>(right) > 0
                 ? dividend % static_cast<int64_t>(right)
                 : 0;
    case llvm::MCBinaryExpr::Shl:
      return left << right % 64;
    case llvm::MCBinaryExpr::AShr:
    case llvm::MCBinaryExpr::LShr:
      return dividend >> right % 64;
    case llvm::MCBinaryExpr::And:
      return left & right;
    case llvm::MCBinaryExpr::Or:
      return left | right;
    default:
      return 0;
  }
}

}  // namespace

SymbolValues::Term SymbolValues::Evaluate(const llvm::MCExpr& expression) {
  Term term;
  int budget = kMostNodes;
  term.value = Evaluate(expression, term, budget);
  return term;
}

Location SymbolValues::Foreign(std::string_view name) {
  const auto [entry, is_new] =
      foreign_.try_emplace(name, ForeignLocation(foreign_.size()));
  if (is_new) names_[entry->second] = name;
  return entry->second;
}

std::string_view SymbolValues::NameAt(Location location) const {
  const auto found = names_.find(location);
  return found != names_.end() ? found->second : "";
}

uint64_t SymbolValues::Evaluate(const llvm::MCExpr& expression, Term& term,
                                int& budget) {
  if (--budget < 0) return 0;
  if (const auto* constant = llvm::dyn_cast<llvm::MCConstantExpr>(&expression))
    return constant->getValue();
  if (const auto* symbol = llvm::dyn_cast<llvm::MCSymbolRefExpr>(&expression)) {
    Specify(symbol->getSpecifier(), /*is_prefix=*/false, term);
    return EvaluateSymbol(symbol->getSymbol(), term, budget);
  }
  if (const auto* part = llvm::dyn_cast<llvm::MCSpecifierExpr>(&expression)) {
    Specify(part->getSpecifier(), /*is_prefix=*/true, term);
    return Evaluate(*part->getSubExpr(), term, budget);
  }
  if (const auto* unary = llvm::dyn_cast<llvm::MCUnaryExpr>(&expression)) {
    const uint64_t value = Evaluate(*unary->getSubExpr(), term, budget);
    if (unary->getOpcode() == llvm::MCUnaryExpr::Not) return ~value;
    return unary->getOpcode() == llvm::MCUnaryExpr::Minus ? -value : value;
  }
  const auto* binary = llvm::dyn_cast<llvm::MCBinaryExpr>(&expression);
  if (binary == nullptr) return 0;
  const uint64_t left = Evaluate(*binary->getLHS(), term, budget);
  return Combine(binary->getOpcode(), left,
                 Evaluate(*binary->getRHS(), term, budget));
}

uint64_t SymbolValues::EvaluateSymbol(const llvm::MCSymbol& symbol, Term& term,
                                      int& budget) {
  if (symbol.isVariable())
    return Evaluate(*symbol.getVariableValue(), term, budget);
  if (IsBaseSymbol(symbol.getName())) term.kind.use = Use::kBase;
  const auto label = labels_.find(&symbol);
  const Location location =
      label != labels_.end() ? label->second.first : Foreign(symbol.getName());
  if (!term.symbol) {
    term.symbol = location;
    term.is_local = label != labels_.end() && label->second.second;
  }
  return location;
}

// LLVM's numbers for them are private to each back end, so they go by the text.
void SymbolValues::Specify(uint32_t specifier, bool is_prefix, Term& term) {
  if (specifier == 0 || term.kind.use != Use::kSymbol) return;
  const auto [kind, is_new] = kinds_.try_emplace(specifier);
  if (is_new) {
    const llvm::MCAsmInfo& syntax = isa_.target().syntax();
    const auto* symbol = llvm::MCSymbolRefExpr::create(
        context_.getOrCreateSymbol("_"), is_prefix ? 0 : specifier, context_);
    std::string text;
    llvm::raw_string_ostream out(text);
    if (is_prefix) {
      syntax.printExpr(
          out, *llvm::MCSpecifierExpr::create(symbol, specifier, context_));
    } else {
      syntax.printExpr(out, *symbol);
    }
    kind->second = KindOfRelocation(llvm::StringRef(text).trim("_%:@()"),
                                    isa_.relocation_names());
  }
  term.kind = kind->second;
}

}  // namespace mca
