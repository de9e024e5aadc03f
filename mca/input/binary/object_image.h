#ifndef MCA_INPUT_BINARY_OBJECT_IMAGE_H_
#define MCA_INPUT_BINARY_OBJECT_IMAGE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "mca/cpu/cpu.h"
#include "mca/input/binary/function_starts.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/binary/relocations.h"
#include "mca/input/flow/image.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"
#include "mca/isa/instruction_set.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// The code and constants of one object file, executable or library.
class ObjectImage : public Image {
 public:
  // `cpu` and `options` must outlive the result.
  static absl::StatusOr<std::unique_ptr<ObjectImage>> Create(
      ObjectFile file, const Cpu& cpu, const InputOptions& options);
  // Of machine code and nothing else, at address 0.
  static std::unique_ptr<ObjectImage> OfBytes(std::string_view bytes,
                                              const Cpu& cpu,
                                              const InputOptions& options);

  Fetched Fetch(Location location, CodeState state,
                Fetcher& fetcher) const override;
  std::optional<uint64_t> Read(Location location, unsigned bytes,
                               bool is_signed) const override;
  bool IsConstant(Location location) const override;
  std::string_view ForeignNameAt(Location location) const override;
  std::optional<Location> OffsetTable() const override { return offset_table_; }
  Location Wrap(uint64_t value) const override;

  std::string PositionOf(Location location) const override;
  std::optional<Location> LocationOf(uint64_t at,
                                     const Function& function) const override;
  std::string_view BytesOf(const Function& function) const override;
  std::string NameOfUnnamed(const Function& function) const override;
  void Complete(Region& region) const override;

 private:
  struct Section {
    Location end() const { return location + bytes.size(); }

    Location location = 0;
    std::string_view bytes;
    uint64_t index = 0;
    bool is_code = false;
    bool is_constant = true;
    bool is_stubs = false;
  };

  ObjectImage(ObjectFile file, const Cpu& cpu, const InputOptions& options)
      : file_(std::move(file)), cpu_(cpu), options_(options) {}

  absl::Status AddSections();
  void Divide(const Section& section, std::span<const FunctionStart> starts);
  const Section* SectionAt(Location location) const;
  uint64_t AddressOf(Location location) const;
  void Relocate(MachineInstruction& instruction) const;
  const Relocations& relocations() const;
  llvm::DWARFContext& dwarf() const;
  std::string SourceOf(Location location) const;

  ObjectFile file_;  // Without an object, for plain bytes.
  const Cpu& cpu_;
  const InputOptions& options_;
  bool is_relocatable_ = false;
  bool has_short_addresses_ = false;
  std::vector<Section> sections_;  // By location.
  std::vector<std::pair<Location, InstructionSet::Mapping>> mappings_;
  std::optional<Location> offset_table_;

  // A large library has many, which few questions need.
  mutable std::once_flag relocations_once_;
  mutable std::optional<Relocations> relocations_;
  mutable std::mutex dwarf_mutex_;
  mutable std::unique_ptr<llvm::DWARFContext> dwarf_;
};

}  // namespace mca

#endif  // MCA_INPUT_BINARY_OBJECT_IMAGE_H_
