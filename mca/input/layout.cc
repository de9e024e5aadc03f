#include "mca/input/layout.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/input/assembly.h"
#include "mca/input/no_return.h"
#include "mca/input/paths.h"
#include "mca/input/source_text.h"
#include "mca/model/instruction.h"
#include "mca/target/control_flow.h"
#include "mca/target/cpu.h"
#include "mca/target/machine_instruction.h"
#include "mca/target/target.h"

namespace mca {
namespace {

constexpr uint8_t kShortBranchSize = 2;
constexpr uint64_t kLongestInstruction = 15;
// Each pass lengthens the branches that the last pushed out of reach. Real code
// settles in a few.
constexpr int kMostPasses = 32;

std::unique_ptr<llvm::MCAsmBackend> MakeBackend(const Cpu& cpu) {
  const Target& target = *cpu.target;
  return std::unique_ptr<llvm::MCAsmBackend>(
      target.llvm_target().createMCAsmBackend(
          *cpu.subtarget, target.registers(), target.options()));
}

void BeginFunction(std::string_view symbol, uint32_t index, Outline& outline) {
  Outline::Function& last = outline.functions.back();
  const uint32_t end = last.range.end;
  if (index == end) return;
  if (last.range.begin == index) {
    last.symbol = symbol;
    return;
  }
  last.range.end = index;
  outline.functions.push_back({symbol, {index, end}});
}

void LinkLabels(const Assembly& assembly, Outline& outline) {
  absl::flat_hash_map<const llvm::MCSymbol*, uint32_t> indices;
  for (const Assembly::Label& label : assembly.labels) {
    indices[label.symbol] = label.index;
  }
  absl::flat_hash_set<const llvm::MCSymbol*> targets;
  bool branches_to_local_labels = false;
  for (size_t i = 0; i < outline.steps.size(); ++i) {
    if (!HasTarget(outline.steps[i].flow)) continue;
    const auto label = indices.find(TargetLabel(assembly.instructions[i].inst));
    if (label == indices.end()) continue;
    outline.steps[i].target = label->second;
    targets.insert(label->first);
    branches_to_local_labels |= label->first->isTemporary();
  }
  // Without a declaration, a label starts a function if nothing runs into it,
  // unless the text is one that names its branch targets the same way.
  for (const Assembly::Label& label : assembly.labels) {
    if (label.symbol->isTemporary()) continue;
    const Flow before =
        label.index == 0 ? Flow::kStop : outline.steps[label.index - 1].flow;
    const bool is_apart = before != Flow::kNext && before != Flow::kBranch;
    if (label.is_declared || (is_apart && (branches_to_local_labels ||
                                           !targets.contains(label.symbol)))) {
      BeginFunction(label.symbol->getName(), label.index, outline);
    }
  }
  for (const Outline::Function& function : outline.functions) {
    for (uint32_t i = function.range.begin; i < function.range.end; ++i) {
      uint32_t& target = outline.steps[i].target;
      if (!function.range.Contains(target)) target = Step::kOutside;
    }
  }
}

void AssignAddresses(Assembly& assembly) {
  absl::flat_hash_map<const llvm::MCSection*, uint64_t> section_sizes;
  const llvm::MCSection* section = nullptr;
  uint64_t address = 0;
  auto boundary = assembly.boundaries.begin();
  for (uint32_t i = 0; i < assembly.instructions.size(); ++i) {
    for (; boundary != assembly.boundaries.end() && boundary->index == i;
         ++boundary) {
      section_sizes[section] = address;
      section = boundary->section;
      address = section_sizes[section];
      const uint64_t padding =
          llvm::offsetToAlignment(address, boundary->alignment);
      if (boundary->most_padding == 0 || padding <= boundary->most_padding) {
        address += padding;
      }
    }
    Placement& placement = assembly.instructions[i].placement;
    placement.address = address;
    address += placement.size;
  }
}

// x86 counts from the end of a branch. RISC-V and Thumb share their reach.
bool IsInShortReach(const Placement& branch, const Placement& target, Flow flow,
                    bool is_x86) {
  const auto distance = static_cast<int64_t>(target.address - branch.address) -
                        (is_x86 ? branch.size : 0);
  const int64_t reach = is_x86 ? 128 : (flow == Flow::kBranch ? 256 : 2048);
  return distance >= -reach && distance < reach;
}

void RelaxBranches(Assembly& assembly, std::span<const Step> steps,
                   const Cpu& cpu) {
  std::vector<uint32_t> short_branches;
  for (uint32_t i = 0; i < steps.size(); ++i) {
    const MachineInstruction& instruction = assembly.instructions[i];
    if (HasTarget(steps[i].flow) && !instruction.is_decoded &&
        instruction.placement.size == kShortBranchSize) {
      short_branches.push_back(i);
    }
  }
  const bool is_x86 = cpu.target->triple().isX86();
  std::unique_ptr<llvm::MCAsmBackend> backend;
  const auto lengthen = [&](uint32_t index) {
    const Step& step = steps[index];
    MachineInstruction& branch = assembly.instructions[index];
    if (step.target != Step::kOutside &&
        IsInShortReach(branch.placement,
                       assembly.instructions[step.target].placement, step.flow,
                       is_x86)) {
      return false;
    }
    if (backend == nullptr) backend = MakeBackend(cpu);
    if (backend->mayNeedRelaxation(branch.inst.getOpcode(),
                                   branch.inst.getOperands(), *cpu.subtarget)) {
      const llvm::SMLoc loc = branch.inst.getLoc();
      backend->relaxInstruction(branch.inst, *cpu.subtarget);
      branch.inst.setLoc(loc);
      branch.placement.size = !is_x86 ? 4 : (step.flow == Flow::kJump ? 5 : 6);
    }
    return true;
  };
  AssignAddresses(assembly);
  for (int pass = 0;
       pass < kMostPasses && std::erase_if(short_branches, lengthen) != 0;
       ++pass) {
    AssignAddresses(assembly);
  }
}

// The line of a listing that each instruction came from.
std::vector<const SourceText::Listed*> PlaceListing(Assembly& assembly,
                                                    Outline& outline) {
  const SourceText& source = assembly.source;
  std::vector<const SourceText::Listed*> lines;
  auto line = source.listed.begin();
  auto heading = source.headings.begin();
  Placement* previous = nullptr;
  for (uint32_t i = 0; i < assembly.instructions.size(); ++i) {
    const size_t offset = assembly.OffsetOf(i).value_or(0);
    while (line + 1 != source.listed.end() && line[1].offset <= offset) ++line;
    Placement& placement = assembly.instructions[i].placement;
    const bool shares_line = !lines.empty() && lines.back() == &*line;
    placement.address =
        shares_line ? previous->address + previous->size : line->address;
    lines.push_back(&*line);
    Flow& flow = outline.steps[i].flow;
    if (flow == Flow::kCall && line->never_returns) flow = Flow::kStop;
    if (previous != nullptr) {
      const uint64_t distance = placement.address - previous->address;
      if (placement.address < previous->address) BeginFunction("", i, outline);
      if (!assembly.instructions[i - 1].is_decoded && distance != 0 &&
          distance <= kLongestInstruction) {
        previous->size = distance;
      }
    }
    for (; heading != source.headings.end() && heading->offset <= offset;
         ++heading) {
      BeginFunction(heading->name, i, outline);
    }
    previous = &placement;
  }
  return lines;
}

// A branch that the linker has yet to fill in seems to go to itself, or on x86
// to the next instruction.
std::optional<uint64_t> ListedTarget(const MachineInstruction& branch,
                                     const SourceText::Listed& line,
                                     const Target& target) {
  const Placement& place = branch.placement;
  std::optional<uint64_t> address;
  if (branch.is_decoded) address = TargetAddress(branch, target);
  if (!address || address == place.address) {
    address = line.leaves_function ? std::nullopt : line.target;
  }
  const bool is_blank =
      address == place.address ||
      (place.size > 4 && address == place.address + place.size);
  return is_blank ? std::nullopt : address;
}

void LinkAddresses(const Assembly& assembly,
                   std::span<const SourceText::Listed* const> lines,
                   const Target& target, Outline& outline) {
  const std::span<const MachineInstruction> code = assembly.instructions;
  for (const Outline::Function& function : outline.functions) {
    const auto [begin, end] = function.range;
    for (uint32_t i = begin; i < end; ++i) {
      if (!HasTarget(outline.steps[i].flow)) continue;
      std::optional<uint64_t> address;
      if (!lines.empty()) {
        address = ListedTarget(code[i], *lines[i], target);
      } else if (code[i].is_decoded) {
        address = TargetAddress(code[i], target);
      }
      if (!address) continue;
      const auto found = std::ranges::lower_bound(
          code.begin() + begin, code.begin() + end, *address, {},
          [](const MachineInstruction& at) { return at.placement.address; });
      if (found != code.begin() + end && found->placement.address == *address) {
        outline.steps[i].target = found - code.begin();
      }
    }
  }
}

}  // namespace

Outline LayOut(Assembly& assembly, const Cpu& cpu) {
  Outline outline;
  outline.steps.reserve(assembly.instructions.size());
  for (const MachineInstruction& instruction : assembly.instructions) {
    Flow flow = FlowOf(instruction.inst, *cpu.target);
    if (flow == Flow::kCall) {
      const llvm::MCSymbol* callee = TargetLabel(instruction.inst);
      if (callee != nullptr && NeverReturns(callee->getName()))
        flow = Flow::kStop;
    }
    outline.steps.push_back({flow});
  }
  outline.functions.push_back(
      {.range = {0, static_cast<uint32_t>(outline.steps.size())}});
  std::vector<const SourceText::Listed*> lines;
  if (assembly.source.listed.empty()) {
    LinkLabels(assembly, outline);
    RelaxBranches(assembly, outline.steps, cpu);
  } else {
    lines = PlaceListing(assembly, outline);
  }
  LinkAddresses(assembly, lines, *cpu.target, outline);
  outline.has_addresses =
      !lines.empty() ||
      std::ranges::any_of(assembly.boundaries, [](const auto& boundary) {
        return boundary.alignment.value() > 1;
      });
  return outline;
}

std::string PaddingOf(uint64_t size, const Cpu& cpu) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  // Compilers seldom tell the assembler which CPU the code is for.
  MakeBackend(cpu)->writeNopData(out, size,
                                 cpu.target->MakeSubtarget("", "").get());
  return bytes;
}

}  // namespace mca
