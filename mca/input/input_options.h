#ifndef MCA_INPUT_INPUT_OPTIONS_H_
#define MCA_INPUT_INPUT_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mca {

// A file's contents, which must stay valid during the analysis.
struct Input {
  std::string name = "<input>";
  std::string_view bytes;
};

enum class InputFormat : uint8_t {
  kAuto,
  kAssembly,
  kObject,   // Also an executable, a shared library or an archive.
  kListing,  // A disassembler's output.
  kHex,      // One block a line.
  kRaw,      // Machine code and nothing else.
};

enum class RegionKind : uint8_t {
  kAuto,  // Markers if any, else loops if any, else each function.
  kMarkers,
  kMarkersOrWhole,
  kLoops,     // The innermost.
  kBlocks,    // Basic blocks.
  kWhole,     // All of a text, or each function of a binary.
  kAllLoops,  // Also those that have others inside.
};

constexpr bool IsLoops(RegionKind kind) {
  return kind == RegionKind::kLoops || kind == RegionKind::kAllLoops;
}

struct InputOptions {
  InputFormat format = InputFormat::kAuto;
  RegionKind regions = RegionKind::kAuto;
  // A regular expression. If given, only the functions whose mangled or
  // demangled name contains a match are analysed.
  std::string function;
  // If given, only the regions with the instruction at this address or, in
  // assembly and hex, on this line.
  std::optional<uint64_t> at;
  // Where .include and .incbin may read, besides the input's own folder. It
  // has one only if its name is that of a file.
  std::vector<std::string> include_folders;

  // Leave out, with a warning, the lines that do not parse and the instructions
  // that the CPU has no timing for.
  bool skips_parse_failures = false;
  bool skips_untimed_instructions = false;
  // LLVM-MCA-LATENCY and the RISC-V vector type, from comments and from code.
  bool reads_annotations = true;
  // The assembler gives some expansions of pseudo-instructions no position.
  // This leaves them out of marked regions, and without annotations.
  bool markers_miss_expansions = false;
  // What LLVM's assembler rejects or must be told: GNU's spellings, demangled
  // names, Intel syntax without its directive, and the object format.
  bool adapts_to_text = true;
  // Encode assembly, for its addresses and IACA's markers, and decode the
  // instructions that are written as data.
  bool assembles_text = true;
  bool reads_osaca_comments = true;
  // For every instruction, and not only a region's first.
  bool finds_source_lines = false;
};

}  // namespace mca

#endif  // MCA_INPUT_INPUT_OPTIONS_H_
