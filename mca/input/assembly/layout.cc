#include "mca/input/assembly/layout.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/SMLoc.h"
#include "mca/cpu/cpu.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/symbol_values.h"
#include "mca/input/flow/image.h"
#include "mca/isa/control_flow.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"
#include "mca/isa/relocation.h"
#include "mca/target/target.h"

namespace mca {
namespace {

using Piece = Assembly::Piece;
using Kind = Piece::Kind;
using Item = Layout::Item;

// Each pass lengthens the branches that the last pushed out of reach. Real code
// settles in a few.
constexpr int kMostPasses = 32;
// So that no section reaches the next.
constexpr uint64_t kLargestSection = uint64_t{1} << 31;

class Assembler {
 public:
  Assembler(Assembly& assembly, const Cpu& cpu, SymbolValues& symbols)
      : assembly_(assembly),
        cpu_(cpu),
        isa_(*cpu.isa),
        symbols_(symbols),
        // Only its compilers name their labels so.
        is_for_llvm_(llvm::StringRef(assembly.source.text).contains("LBB")),
        places_(assembly.pieces.size()) {}

  Layout Run() && {
    layout_.is_for_llvm = is_for_llvm_;
    FindShortForms();
    Place();
    for (int pass = 0;
         pass < kMostPasses && (!short_.empty() || has_computed_gaps_);
         ++pass) {
      bool has_grown = false;
      if (is_for_llvm_) {
        for (Short& each : short_)
          has_grown |= Relax(each, places_[each.label].location);
      }
      if (!Place(/*relaxes=*/!is_for_llvm_) && !has_grown) break;
    }
    Place(/*relaxes=*/false, &layout_.items);
    if (sections_.size() > 1)
      std::ranges::sort(layout_.items, {}, &Item::location);
    Refer();
    FindFunctions();
    return std::move(layout_);
  }

 private:
  struct Short {
    uint32_t instruction = 0;
    uint32_t label = 0;
    int64_t addend = 0;
    InstructionSet::ShortForm form;
    bool is_long = false;
  };

  struct PiecePlace {
    Location location = 0;
    uint32_t alignments_before = 0;
  };

  void FindShortForms() {
    absl::flat_hash_map<const llvm::MCSymbol*, uint32_t> labels;
    for (uint32_t i = 0; i < assembly_.pieces.size(); ++i) {
      if (assembly_.pieces[i].kind == Kind::kLabel)
        labels[assembly_.pieces[i].symbol] = i;
    }
    for (uint32_t i = 0; i < assembly_.instructions.size(); ++i) {
      MachineInstruction& instruction = assembly_.instructions[i];
      const llvm::MCExpr* operand = FirstExpression(instruction.inst);
      const auto form =
          operand != nullptr ? isa_.ShortFormOf(instruction) : std::nullopt;
      if (!form) continue;
      if (form->is_value) {
        short_.push_back({.instruction = i, .form = *form});
        continue;
      }
      int64_t addend = 0;
      if (const auto* sum = llvm::dyn_cast<llvm::MCBinaryExpr>(operand);
          sum != nullptr && llvm::isa<llvm::MCConstantExpr>(sum->getRHS())) {
        addend = llvm::cast<llvm::MCConstantExpr>(sum->getRHS())->getValue();
        if (sum->getOpcode() == llvm::MCBinaryExpr::Sub)
          addend = -static_cast<uint64_t>(addend);
        operand = sum->getLHS();
      }
      const auto* symbol = llvm::dyn_cast<llvm::MCSymbolRefExpr>(operand);
      const auto label =
          labels.find(symbol != nullptr && symbol->getSpecifier() == 0
                          ? &symbol->getSymbol()
                          : nullptr);
      // LLVM leaves a global symbol to the linker, which could replace it.
      if (label == labels.end() ||
          (is_for_llvm_ && assembly_.pieces[label->second].is_global)) {
        Lengthen(instruction, *form);
      } else {
        short_.push_back({i, label->second, addend, *form});
      }
    }
  }

  void Lengthen(MachineInstruction& instruction,
                const InstructionSet::ShortForm& form) {
    if (backend_ == nullptr) backend_ = MakeBackend(cpu_);
    llvm::MCInst& inst = instruction.inst;
    if (!backend_->mayNeedRelaxation(inst.getOpcode(), inst.getOperands(),
                                     *cpu_.subtarget))
      return;
    const llvm::SMLoc loc = inst.getLoc();
    backend_->relaxInstruction(inst, *cpu_.subtarget);
    inst.setLoc(loc);
    instruction.placement.size = form.long_size;
  }

  bool Relax(Short& each, Location target) {
    if (each.is_long) return false;
    MachineInstruction& instruction = assembly_.instructions[each.instruction];
    const auto distance = static_cast<int64_t>(
        each.form.is_value
            ? symbols_
                  .Evaluate(*instruction.inst.getOperands().back().getExpr())
                  .value
            : target + each.addend - instruction.location -
                  isa_.OriginOf(instruction.placement));
    if (distance >= each.form.least && distance <= each.form.most) return false;
    Lengthen(instruction, each.form);
    return each.is_long = true;
  }

  // GNU's assembler decides while it goes, where LLVM's decides all branches
  // from one layout. A label ahead is taken to move as the branch has, unless
  // padding lies between them that could take up the growth.
  Location ExpectedTarget(const Short& each, size_t next_piece,
                          uint32_t alignments, Location old_location) const {
    const PiecePlace& label = places_[each.label];
    const MachineInstruction& branch = assembly_.instructions[each.instruction];
    const auto stretch = static_cast<int64_t>(branch.location - old_location);
    if (each.label < next_piece) return label.location;
    if (stretch < 0 || label.alignments_before == alignments)
      return label.location + stretch;
    return label.location < branch.location &&
                   branch.location - label.location < kLargestSection
               ? branch.location
               : label.location;
  }

  // One pass over the text. Returns whether anything moved.
  bool Place(bool relaxes = false, std::vector<Item>* items = nullptr) {
    std::vector<uint64_t> sizes(std::max<size_t>(sections_.size(), 1));
    uint32_t section = 0;
    uint32_t alignments = 0;
    bool has_moved = false;
    const auto here = [&] { return SectionLocation(section) + sizes[section]; };
    const auto add = [&](Item::Kind kind, uint64_t size, size_t index) {
      if (items != nullptr && size != 0)
        items->push_back({here(), size, kind, static_cast<uint32_t>(index)});
      sizes[section] += size;
    };
    auto next_short = short_.begin();
    size_t next = 0;
    for (uint32_t i = 0;; ++i) {
      for (;
           next < assembly_.pieces.size() && assembly_.pieces[next].index == i;
           ++next) {
        const Piece& piece = assembly_.pieces[next];
        if (piece.kind == Kind::kSection) {
          section = NumberOf(piece.section);
          sizes.resize(sections_.size());
        }
        has_moved |= places_[next].location != here();
        places_[next] = {here(), alignments};
        if (piece.kind == Kind::kLabel) symbols_.Place(piece, here());
        if (piece.kind == Kind::kAlignment || piece.kind == Kind::kOrigin)
          ++alignments;
        const uint64_t size = SizeOf(piece, here());
        if (size < kLargestSection && sizes[section] < kLargestSection)
          add(KindOf(piece), size, next);
      }
      if (i == assembly_.instructions.size()) return has_moved;
      MachineInstruction& instruction = assembly_.instructions[i];
      const Location old_location = std::exchange(instruction.location, here());
      instruction.placement.address = sizes[section];
      if (next_short != short_.end() && next_short->instruction == i) {
        if (relaxes) {
          has_moved |= Relax(
              *next_short,
              ExpectedTarget(*next_short, next, alignments, old_location));
        }
        ++next_short;
      }
      // A text that is not encoded has no sizes.
      add(Item::Kind::kInstruction,
          std::max<uint64_t>(instruction.placement.size, 1), i);
    }
  }

  uint32_t NumberOf(const llvm::MCSection* section) {
    const auto [entry, is_new] =
        sections_.try_emplace(section, sections_.size());
    if (is_new) {
      layout_.is_constant.push_back(IsConstantSection(section->getName()));
      is_code_.push_back(IsCodeSection(section));
    }
    return entry->second;
  }

  bool IsInCode(Location location) const {
    const uint64_t section = location / SectionLocation(0) - 1;
    return section >= is_code_.size() || is_code_[section];
  }

  static Item::Kind KindOf(const Piece& piece) {
    if (piece.kind == Kind::kBytes) return Item::Kind::kBytes;
    if (piece.kind == Kind::kValue) return Item::Kind::kValue;
    return piece.kind == Kind::kAlignment || piece.kind == Kind::kNoOps
               ? Item::Kind::kPadding
               : Item::Kind::kGap;
  }

  uint64_t SizeOf(const Piece& piece, Location location) {
    if (piece.kind == Kind::kAlignment) {
      layout_.has_addresses |= piece.size > 1 && IsInCode(location);
      const uint64_t padding = -location % piece.size;
      return padding <= piece.limit ? padding : 0;
    }
    if (piece.kind != Kind::kGap && piece.kind != Kind::kOrigin)
      return piece.size;
    const SymbolValues::Term term = symbols_.Evaluate(*piece.value);
    has_computed_gaps_ |= term.symbol.has_value();
    if (piece.kind == Kind::kGap) return term.value * piece.size;
    return term.value % SectionLocation(0) - location % SectionLocation(0);
  }

  void Refer() {
    const auto refer = [&](const llvm::MCExpr& operand,
                           MachineInstruction& instruction) {
      const SymbolValues::Term term = symbols_.Evaluate(operand);
      if (!term.symbol) {
        instruction.reference = {.value = term.value, .is_set = true};
        return;
      }
      isa_.Refer(term.kind, *term.symbol,
                 static_cast<int64_t>(term.value - *term.symbol), term.is_local,
                 instruction);
    };
    for (MachineInstruction& instruction : assembly_.instructions) {
      if (const llvm::MCExpr* operand = FirstExpression(instruction.inst))
        refer(*operand, instruction);
    }
    for (const auto& [index, operand] : assembly_.lost_operands) {
      if (index < assembly_.instructions.size())
        refer(*operand, assembly_.instructions[index]);
    }
    for (const Item& item : layout_.items) {
      if (item.kind != Item::Kind::kValue) continue;
      const SymbolValues::Term term =
          symbols_.Evaluate(*assembly_.pieces[item.index].value);
      layout_.values[item.location] =
          term.value +
          (term.kind.use == RelocationKind::Use::kSlot ? kSlots : 0);
    }
  }

  // Without a declaration, a label starts a function if nothing runs into it,
  // unless the text is one that names its branch targets the same way.
  std::map<Location, std::string_view> FindStarts() const {
    absl::flat_hash_set<const llvm::MCSymbol*> targets;
    bool branches_to_local_labels = false;
    for (const MachineInstruction& instruction : assembly_.instructions) {
      const auto* label = instruction.reference.is_set
                              ? llvm::dyn_cast_or_null<llvm::MCSymbolRefExpr>(
                                    FirstExpression(instruction.inst))
                              : nullptr;
      if (label == nullptr || label->getSymbol().isUndefined() ||
          isa_.TransferOf(instruction).flow != Flow::kJump) {
        continue;
      }
      targets.insert(&label->getSymbol());
      branches_to_local_labels |= label->getSymbol().isTemporary();
    }
    // The cases of a switch are targets too.
    absl::flat_hash_set<Location> cases;
    for (const auto& [location, value] : layout_.values) cases.insert(value);
    std::map<Location, std::string_view> starts;
    for (size_t i = 0; i < assembly_.pieces.size(); ++i) {
      const Piece& label = assembly_.pieces[i];
      if (label.kind != Kind::kLabel || label.symbol->isTemporary()) continue;
      const bool is_target =
          targets.contains(label.symbol) || cases.contains(places_[i].location);
      if (label.is_declared ||
          (IsApart(label.index) && (branches_to_local_labels || !is_target)))
        starts[places_[i].location] = label.symbol->getName();
    }
    return starts;
  }

  bool IsApart(uint32_t index) const {
    if (index == 0) return true;
    Transfer before = isa_.TransferOf(assembly_.instructions[index - 1]);
    if (index > 1) {
      const Transfer delayed =
          isa_.TransferOf(assembly_.instructions[index - 2]);
      if (delayed.has_delay_slot) before = delayed;
    }
    return before.flow != Flow::kNext && !before.is_conditional;
  }

  // Each reaches from a start to its last instruction.
  void FindFunctions() {
    const std::map<Location, std::string_view> starts = FindStarts();
    auto next = starts.begin();
    std::vector<Function>& functions = layout_.functions;
    for (const Item& item : layout_.items) {
      if (item.kind != Item::Kind::kInstruction) continue;
      const auto is_near = [&](Location location) {
        return (location ^ item.location) < SectionLocation(0);
      };
      std::optional<std::string_view> symbol;
      Location begin = item.location;
      for (; next != starts.end() && next->first <= item.location; ++next) {
        if (is_near(next->first)) std::tie(begin, symbol) = *next;
      }
      if (symbol || functions.empty() || !is_near(functions.back().begin)) {
        functions.push_back(
            {.symbol = symbol.value_or(""),
             .begin = begin,
             .state = assembly_.instructions[item.index].annotations.state});
      }
      functions.back().end = item.location + item.size;
    }
  }

  Assembly& assembly_;
  const Cpu& cpu_;
  const InstructionSet& isa_;
  SymbolValues& symbols_;
  bool is_for_llvm_;
  Layout layout_;
  std::vector<PiecePlace> places_;
  std::vector<Short> short_;
  absl::flat_hash_map<const llvm::MCSection*, uint32_t> sections_;
  std::vector<bool> is_code_;
  bool has_computed_gaps_ = false;
  std::unique_ptr<llvm::MCAsmBackend> backend_;
};

}  // namespace

std::unique_ptr<llvm::MCAsmBackend> MakeBackend(const Cpu& cpu) {
  const Target& target = *cpu.target;
  return std::unique_ptr<llvm::MCAsmBackend>(
      target.llvm_target().createMCAsmBackend(
          *cpu.subtarget, target.registers(), target.options()));
}

Layout LayOutAssembly(Assembly& assembly, const Cpu& cpu,
                      SymbolValues& symbols) {
  return Assembler(assembly, cpu, symbols).Run();
}

}  // namespace mca
