#ifndef MCA_INPUT_ASSEMBLY_ASSEMBLY_IMAGE_H_
#define MCA_INPUT_ASSEMBLY_ASSEMBLY_IMAGE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mca/cpu/cpu.h"
#include "mca/input/assembly/assembly.h"
#include "mca/input/assembly/layout.h"
#include "mca/input/assembly/symbol_values.h"
#include "mca/input/flow/image.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// The code and constants of a text, once it is laid out.
class AssemblyImage : public Image {
 public:
  // The arguments must outlive it.
  AssemblyImage(Assembly& assembly, const Cpu& cpu,
                const InputOptions& options);

  Fetched Fetch(Location location, CodeState state,
                Fetcher& fetcher) const override;
  std::optional<uint64_t> Read(Location location, unsigned bytes,
                               bool is_signed) const override;
  bool IsConstant(Location location) const override;
  std::string_view ForeignNameAt(Location location) const override {
    return symbols_.NameAt(location);
  }

  std::string PositionOf(Location location) const override;
  std::optional<Location> LocationOf(uint64_t at,
                                     const Function& function) const override;
  void Complete(Region& region) const override;

  // Those that InputOptions::at names.
  std::span<const uint32_t> chosen_instructions() const { return chosen_; }
  // Adds source lines, and settles the addresses.
  void AddPlaces(Region& region) const;
  std::string NoteOnSkipped(std::span<const Assembly::Failure> failures) const;

 private:
  const Layout::Item* ItemAt(Location location, size_t& hint) const;
  Fetched FetchPadding(const Layout::Item& item, Location location,
                       CodeState state, Fetcher& fetcher) const;
  bool is_listing() const { return !assembly_.source.listed.empty(); }
  size_t LineAt(size_t offset) const;
  std::string SourceOf(const MachineInstruction& instruction) const;

  const Assembly& assembly_;
  const Cpu& cpu_;
  const InputOptions& options_;
  SymbolValues symbols_;
  Layout layout_;
  std::vector<uint32_t> chosen_;

  mutable std::once_flag line_ends_once_;
  mutable std::vector<size_t> line_ends_;
  mutable std::mutex mutex_;  // For the next.
  mutable std::map<std::pair<std::string_view, uint64_t>, std::string>
      paddings_;
};

}  // namespace mca

#endif  // MCA_INPUT_ASSEMBLY_ASSEMBLY_IMAGE_H_
