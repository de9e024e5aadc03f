#include "mca/fit/draft.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/describer.h"
#include "mca/fit/sweep.h"
#include "mca/fit/units.h"
#include "mca/isa/x86/timing/forms.h"
#include "mca/isa/x86/timing/outline.h"
#include "mca/isa/x86/timing/toolkit.h"
#include "mca/model/bits.h"
#include "mca/model/instruction.h"
#include "mca/model/pipeline_model.h"
#include "mca/model/timing.h"

namespace mca {
namespace {

constexpr size_t kLineLength = 100;

// ADD32 for ADD32ri8.
llvm::StringRef StemOf(llvm::StringRef name) {
  return name.take_until(llvm::isLower);
}

// The widest of a domain, which its simplest instructions use.
std::string WidestGroup(const Units& units, bool is_vector) {
  const auto widest = std::ranges::max_element(
      units.groups, {}, [&](const Units::Group& group) {
        return std::pair(group.is_vector == is_vector,
                         std::popcount(group.units));
      });
  return widest->name;
}

std::string WriteUnits(const Units& units) {
  std::array<uint32_t, 2> by_domain = {};
  for (const Units::Group& group : units.groups)
    by_domain[group.is_vector ? 1 : 0] |= group.units;
  if (by_domain[1] == 0) by_domain[1] = by_domain[0];
  const auto name_of = [&](int unit) {
    const bool is_integer = (by_domain[0] & Bit(unit)) != 0;
    const uint32_t kin = is_integer ? by_domain[0] : ~by_domain[0];
    return absl::StrCat(is_integer ? "Int" : "Vec",
                        std::popcount(kin & (Bit(unit) - 1)));
  };
  const auto list = [&](uint32_t set) {
    std::vector<std::string> names;
    for (const int unit : Bits(set))
      names.push_back(absl::StrCat("\"", name_of(unit), "\""));
    return absl::StrCat("[", absl::StrJoin(names, ", "), "]");
  };
  std::string text;
  for (const int unit : Bits(by_domain[0] | by_domain[1]))
    absl::StrAppend(&text, "def ", name_of(unit), " : Resource;\n");
  for (const Units::Group& group : units.groups)
    absl::StrAppend(&text, "def ", group.name, " : ResourceGroup<",
                    list(group.units), ">;\n");
  return absl::StrCat(text, "defvar IntegerUnits = ", list(by_domain[0]),
                      ";\ndefvar VectorUnits = ", list(by_domain[1]), ";");
}

// Alternatives in patterns that each fit on a line.
void AddPatterns(std::span<const std::string> names, const char* before,
                 const char* after, std::vector<std::string>& patterns) {
  while (!names.empty()) {
    size_t count = 0;
    for (size_t length = 0; count < names.size() && length < kLineLength - 30;
         ++count)
      length += names[count].size() + 1;
    patterns.push_back(
        absl::StrCat(before, absl::StrJoin(names.first(count), "|"), after));
    names = names.subspan(count);
  }
}

}  // namespace

Draft::Draft(const SweptForms& forms, const Units& units, const Cpu& start,
             const X86Toolkit& toolkit)
    : toolkit_(toolkit),
      width_(forms.width),
      units_(WriteUnits(units)),
      alu_(WidestGroup(units, false)),
      vector_alu_(WidestGroup(units, true)) {
  for (Knob& knob : X86Knobs()) {
    const std::string value =
        knob.inherit != nullptr ? absl::StrCat(knob.inherit(start.model)) : "";
    const size_t choice =
        (std::ranges::find(knob.choices, value) - knob.choices.begin()) %
        knob.choices.size();
    settings_.push_back({std::move(knob), choice});
  }
  const llvm::MCInstrInfo& opcodes = toolkit.target().opcodes();
  for (unsigned opcode = 0; opcode < opcodes.getNumOpcodes(); ++opcode) {
    const llvm::StringRef name = opcodes.getName(opcode);
    if (!opcodes.get(opcode).isPseudo() && StemOf(name) != name)
      ++opcodes_of_stem_[StemOf(name)];
  }
  for (size_t i = 0; i < forms.timed.size(); ++i)
    AddTimed(forms.timed[i], units.uses[i]);
  AddInherited(forms, start);
}

void Draft::AddTimed(const FormFacts& facts, const Units::Uses& uses) {
  const Form& form = *facts.form;
  // A copy that is not eliminated after all is a simple instruction.
  const bool is_move = facts.idiom == Idiom::kMove;
  std::string fields = absl::StrCat(
      "Latency = ", is_move ? 1 : facts.latency, ", Uops = ", facts.uops,
      ", Uses = [",
      absl::StrJoin(
          is_move ? Units::Uses{{form.is_vector ? vector_alu_ : alu_, 1}}
                  : uses,
          ", ",
          [](std::string* out, const auto& use) {
            absl::StrAppend(
                out, "Use<\"", use.first, "\"",
                use.second == 1 ? "" : absl::StrCat(", ", use.second), ">");
          }),
      uses.empty() && !is_move ? "]<Use>" : "]");
  if (!facts.advances.empty()) {
    absl::StrAppend(&fields, ",\n    ReadAdvances = [",
                    absl::StrJoin(facts.advances, ", ",
                                  [](std::string* out, auto advance) {
                                    absl::StrAppend(out, "ReadAdvance<",
                                                    advance.first, ", ",
                                                    advance.second, ">");
                                  }),
                    "]");
  }
  if (!form.when.empty())
    fields = absl::StrCat("When = [", form.when.str(), "], ", fields);
  const auto add = [&](Records& records, const std::string& head,
                       std::span<const unsigned> opcodes) {
    records[head].insert(records[head].end(), opcodes.begin(), opcodes.end());
  };
  add(form.when.empty() ? timed_ : special_cases_.emplace_back(),
      absl::StrCat("let ", fields, " in\ndef : Timing"), form.opcodes);
  if (facts.has_false_dependency)
    add(idioms_, "def : FalseDependency", form.on_registers);
  if (is_move) add(idioms_, "def : Move", form.on_registers);
  if (facts.idiom == Idiom::kZero)
    add(idioms_, "def : ZeroIdiom", form.on_registers);
  if (facts.idiom == Idiom::kBreaksDependencies)
    add(idioms_, "def : DependencyBreaker", form.on_registers);
}

// The other model's units mean nothing here, so only these two carry over.
void Draft::AddInherited(const SweptForms& forms, const Cpu& start) {
  std::set<unsigned> settled;
  for (const FormFacts& facts : forms.timed)
    settled.insert(facts.form->opcodes.begin(), facts.form->opcodes.end());
  for (const Form* form : forms.absent)
    settled.insert(form->opcodes.begin(), form->opcodes.end());
  const int load = start.model.splitting.is_enabled()
                       ? start.model.splitting[OpRole::kLoad].AssumedLatency()
                       : 0;
  Describer describer(start);
  for (unsigned opcode = 0;
       opcode < toolkit_.target().opcodes().getNumOpcodes(); ++opcode) {
    const std::optional<llvm::MCInst> inst = AnyInstance(opcode, toolkit_);
    Instruction instruction;
    describer.BeginRegion();
    if (settled.contains(opcode) || !inst ||
        !describer.Describe({.inst = *inst}, instruction) ||
        instruction.caveat == Caveat::kEstimated) {
      continue;
    }
    const Timing& timing = *instruction.timing;
    const bool has_load = instruction.may_load && !timing.excludes_memory &&
                          timing.AssumedLatency() != kUnknownLatency;
    inherited_[absl::StrCat(
                   "let Latency = ",
                   std::max(timing.AssumedLatency() - (has_load ? load : 0), 1),
                   ", Uops = ",
                   std::clamp(timing.uops - (has_load ? 1 : 0), 1, 1000),
                   " in\ndef : Timing")]
        .push_back(opcode);
  }
}

std::string Draft::WriteRecords(const Records& records,
                                const std::set<unsigned>& opcodes) const {
  std::string text;
  for (const auto& [head, listed] : records) {
    std::map<llvm::StringRef, std::vector<std::string>> by_stem;
    for (const unsigned opcode : listed) {
      const llvm::StringRef name = toolkit_.target().opcodes().getName(opcode);
      if (opcodes.empty() || opcodes.contains(opcode))
        by_stem[StemOf(name)].push_back(name.str());
    }
    std::vector<std::string> stems;
    std::vector<std::string> names;
    for (const auto& [stem, own] : by_stem) {
      const auto all = opcodes_of_stem_.find(stem);
      if (own.size() > 1 && all != opcodes_of_stem_.end() &&
          all->second == own.size()) {
        stems.push_back(stem.str());
      } else {
        names.insert(names.end(), own.begin(), own.end());
      }
    }
    std::vector<std::string> patterns;
    AddPatterns(stems, "All<\"", "\">.P", patterns);
    AddPatterns(names, "\"", "\"", patterns);
    if (!patterns.empty())
      absl::StrAppend(&text, head, "<[", patterns.size() > 1 ? "\n  " : "",
                      absl::StrJoin(patterns, ",\n  "), "]>;\n");
  }
  return text;
}

Draft::Instructions Draft::InstructionsFor(
    const std::set<unsigned>& opcodes) const {
  Instructions instructions = {.inherited = WriteRecords(inherited_, opcodes),
                               .timings = WriteRecords(timed_, opcodes),
                               .idioms = WriteRecords(idioms_, opcodes)};
  for (const Records& records : special_cases_)
    instructions.timings += WriteRecords(records, opcodes);
  return instructions;
}

std::string Draft::Write(const Instructions& instructions) const {
  static constexpr const char* kMarks[] = {"  // [inherited]", "  // [timed]",
                                           "  // [fitted]"};
  std::vector<std::pair<std::string, std::string>> values;
  values.reserve(settings_.size());
  for (const Setting& setting : settings_)
    values.emplace_back("$" + setting.knob.name + "$",
                        setting.knob.choices[setting.choice]);
  std::string text;
  for (const llvm::StringRef line : llvm::split(X86Outline(), '\n')) {
    // A line is as sure as the least sure of its numbers.
    std::optional<Source> source;
    for (size_t i = 0; i < settings_.size(); ++i) {
      if (line.contains(values[i].first) &&
          (!source || source == Source::kTimed))
        source = settings_[i].source;
    }
    absl::StrAppend(&text, absl::StrReplaceAll(line.str(), values),
                    source ? kMarks[static_cast<size_t>(*source)] : "", "\n");
  }
  return absl::StrReplaceAll(text, {{"$Width$", absl::StrCat(width_)},
                                    {"$Units$", units_},
                                    {"$Alu$", alu_},
                                    {"$Inherited$", instructions.inherited},
                                    {"$Timings$", instructions.timings},
                                    {"$Idioms$", instructions.idioms}});
}

}  // namespace mca
