#ifndef TOOLS_FLAGS_H_
#define TOOLS_FLAGS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mca/options.h"

namespace mca {

enum class Format : uint8_t { kText, kJson, kCsv, kHtml, kModel };

struct Command {
  bool is_comparison() const { return cpus.size() > 1 || baseline; }

  Options options;
  std::vector<std::string> inputs;  // "-" for standard input.
  std::string output;               // "-" for standard output.
  std::string model_file;
  Format format = Format::kText;
  // The parts of -mcpu, of which there is at least one.
  std::vector<std::string> cpus;
  std::optional<std::string> baseline;
  std::optional<double> max_cycles;
  std::optional<double> max_slowdown;  // In percent.
  std::optional<bool> has_colours;     // Otherwise it depends on the output.
  bool lists_cpus = false;
};

// Exits after --help or --version, and with status 1 after a bad flag.
Command ParseCommandLine(int argc, char** argv);

}  // namespace mca

#endif  // TOOLS_FLAGS_H_
