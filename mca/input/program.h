#ifndef MCA_INPUT_PROGRAM_H_
#define MCA_INPUT_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "mca/cpu/decoder.h"
#include "mca/input/input_options.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// A run of instructions that is analysed by itself.
struct Region {
  std::string member;  // Of an archive.
  std::string function;
  std::string name;
  std::string source;  // "file:line" in the program that was compiled.
  bool is_marked = false;
  std::vector<std::string> notes;  // What the reader assumed.
  absl::Status status;             // Why it has no instructions.
  std::vector<MachineInstruction> instructions;
  // As `source`, for each instruction. Empty if none is known or asked for.
  std::vector<std::string> source_lines;
};

// One input, in parts that threads can read at the same time. It owns what the
// parts' instructions point into.
class Program {
 public:
  virtual ~Program() = default;

  virtual size_t parts() const = 0;
  virtual std::vector<Region> Read(size_t part, Decoder& decoder) const = 0;

  // The number of regions. It may stop counting at `enough`.
  virtual size_t CountRegions(size_t /*enough*/) const { return parts(); }

  // "file:line", or nothing if it has no such place. Not thread-safe.
  virtual std::string PlaceOf(const MachineInstruction& /*instruction*/) const {
    return "";
  }

  // The assembler dialect that it is written in.
  virtual unsigned dialect() const { return 0; }
  virtual std::vector<std::string> warnings() const { return {}; }
};

// Whether markers, where there are any, decide the regions.
bool UsesMarkers(RegionKind kind);
// Loops, blocks or the whole: what is left to look for. For kAuto, that is when
// there are no loops either.
RegionKind KindWithoutMarkers(RegionKind kind);
// The error for an input that has no region of a kind.
absl::Status NoRegions(RegionKind kind);

// The error for an input in which InputOptions::at leaves no region.
absl::Status NothingAt();

// `status`, with the file's name before its message.
absl::Status InFile(const std::string& name, const absl::Status& status);

// As in Region::source.
std::string SourceLine(std::string_view path, uint32_t line);

}  // namespace mca

#endif  // MCA_INPUT_PROGRAM_H_
