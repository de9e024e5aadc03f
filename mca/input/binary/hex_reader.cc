#include "mca/input/binary/hex_reader.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/flow/image.h"
#include "mca/input/flow/path_notes.h"
#include "mca/input/input_options.h"
#include "mca/input/lines.h"
#include "mca/input/program.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {
namespace {

constexpr size_t kLongestQuote = 40;

struct Line {
  size_t number = 0;
  llvm::StringRef block;  // The first column.
};

llvm::StringRef FirstColumn(llvm::StringRef line) {
  return line.ltrim(' ')
      .take_until([](char c) { return c == ',' || c == ';' || c == '#'; })
      .trim()
      .split('\t')
      .first.trim(" \"'");
}

// Accepts "4801d8", "48 01 D8" and "0x48 0x01 0xd8".
std::optional<std::string> ParseBytes(llvm::StringRef block) {
  std::string bytes;
  bytes.reserve(block.size() / 2);
  while (!block.empty()) {
    block.consume_front_insensitive("0x");
    if (block.size() < 2 || !llvm::isHexDigit(block[0]) ||
        !llvm::isHexDigit(block[1])) {
      return std::nullopt;
    }
    bytes += static_cast<char>(llvm::hexFromNibbles(block[0], block[1]));
    block = block.drop_front(2).ltrim(' ');
  }
  return bytes;
}

// A name such as "hex" or "block_bytes". A damaged block is none.
bool IsHeader(llvm::StringRef column) {
  return !column.empty() && llvm::none_of(column, llvm::isDigit) &&
         !llvm::all_of(column, llvm::isHexDigit);
}

std::vector<Line> SplitLines(llvm::StringRef text) {
  std::vector<Line> lines;
  bool is_first = true;
  for (size_t number = 1; !text.empty(); ++number) {
    const llvm::StringRef line = TakeLine(text);
    const llvm::StringRef content = line.trim(" \t\r,;");
    if (content.empty() || content.starts_with("#")) continue;
    const llvm::StringRef block = FirstColumn(line);
    if (!is_first || !IsHeader(block)) lines.push_back({number, block});
    is_first = false;
  }
  return lines;
}

class HexProgram : public Program {
 public:
  HexProgram(std::string_view text, const InstructionSet& isa,
             const InputOptions& options)
      : lines_(SplitLines(text)), isa_(isa), options_(options) {
    if (!options.at) return;
    std::erase_if(lines_,
                  [&](const Line& line) { return line.number != options.at; });
  }

  size_t parts() const override { return lines_.size(); }

  std::vector<Region> Read(size_t part, Decoder& decoder) const override {
    std::vector<Region> regions(1);
    Region& region = regions.front();
    region.name = absl::StrCat("line ", lines_[part].number);
    region.status = Decode(lines_[part].block, decoder, region.instructions);
    if (!region.status.ok()) region.instructions.clear();
    MarkClosingBranch(isa_, region);
    return regions;
  }

 private:
  absl::Status Decode(llvm::StringRef block, Decoder& decoder,
                      std::vector<MachineInstruction>& instructions) const {
    if (block.empty()) return absl::InvalidArgumentError("the block is empty");
    const std::optional<std::string> bytes = ParseBytes(block);
    if (!bytes) {
      return absl::InvalidArgumentError(
          absl::StrFormat("'%s' is not pairs of hexadecimal digits",
                          block.take_front(kLongestQuote).str()));
    }
    instructions.reserve(bytes->size() / 3 + 1);
    CodeState state = 0;
    for (size_t offset = 0; offset < bytes->size();
         offset += instructions.back().placement.size) {
      MachineInstruction& next = instructions.emplace_back();
      if (!decoder.Decode(std::string_view(*bytes).substr(offset), offset,
                          state, next)) {
        return absl::InvalidArgumentError(absl::StrFormat(
            "the bytes at offset %d are no %s instruction", offset,
            isa_.target().triple().getArchName().str()));
      }
      next.location += SectionLocation(0);
      if (options_.reads_annotations || !isa_.HasAnnotatedState())
        isa_.TrackState(next, state);
    }
    return absl::OkStatus();
  }

  std::vector<Line> lines_;
  const InstructionSet& isa_;
  const InputOptions& options_;
};

}  // namespace

bool LooksLikeHex(std::string_view text) {
  constexpr size_t kSample = 1024;
  const std::vector<Line> lines = SplitLines(text.substr(0, kSample));
  const size_t blocks = llvm::count_if(lines, [](const Line& line) {
    // "fadd" and "fadd d0" are instructions, all in hexadecimal digits.
    if (line.block.starts_with_insensitive("fadd")) return false;
    // The sample may end within a byte.
    const bool is_cut = line.block.size() > kSample / 2;
    return llvm::any_of(line.block, llvm::isDigit) &&
           (ParseBytes(line.block) ||
            (is_cut && ParseBytes(line.block.drop_back())));
  });
  return blocks != 0 && blocks * 2 >= lines.size();
}

std::unique_ptr<Program> ReadHex(std::string_view text, const Cpu& cpu,
                                 const InputOptions& options) {
  return std::make_unique<HexProgram>(text, *cpu.isa, options);
}

}  // namespace mca
