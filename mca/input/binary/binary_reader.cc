#include "mca/input/binary/binary_reader.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "mca/cpu/cpu.h"
#include "mca/cpu/decoder.h"
#include "mca/input/binary/object_files.h"
#include "mca/input/binary/object_image.h"
#include "mca/input/flow/function_regions.h"
#include "mca/input/flow/image.h"
#include "mca/input/function_filter.h"
#include "mca/input/input_options.h"
#include "mca/input/program.h"

namespace mca {
namespace {

using Images = std::vector<std::unique_ptr<ObjectImage>>;

class BinaryProgram : public Program {
 public:
  static absl::StatusOr<std::unique_ptr<Program>> Create(
      Images images, std::vector<std::string> warnings, const Cpu& cpu,
      const InputOptions& options, const FunctionFilter& filter) {
    auto program = std::make_unique<BinaryProgram>(cpu, options);
    std::vector<const Image*> all;
    for (const auto& image : images) all.push_back(image.get());
    program->images_ = std::move(images);
    program->warnings_ = std::move(warnings);
    const absl::Status status = program->regions_.Choose(all, filter);
    if (status.ok()) return program;
    // What is missing may be in what was left out.
    program->warnings_.insert(program->warnings_.begin(),
                              std::string(status.message()));
    return absl::Status(status.code(), absl::StrJoin(program->warnings_, "; "));
  }

  BinaryProgram(const Cpu& cpu, const InputOptions& options)
      : regions_(cpu, options) {}

  size_t parts() const override { return regions_.parts(); }

  size_t CountRegions(size_t enough) const override {
    return regions_.CountRegions(enough);
  }

  std::vector<Region> Read(size_t part, Decoder& decoder) const override {
    return regions_.Read(part, decoder);
  }

  std::vector<std::string> warnings() const override {
    std::vector<std::string> warnings = regions_.warnings();
    warnings.insert(warnings.begin(), warnings_.begin(), warnings_.end());
    return warnings;
  }

 private:
  Images images_;
  std::vector<std::string> warnings_;
  FunctionRegions regions_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Program>> ReadObjects(
    ObjectFiles objects, const Cpu& cpu, const InputOptions& options,
    const FunctionFilter& filter) {
  Images images;
  for (ObjectFile& file : objects.files) {
    auto image = ObjectImage::Create(std::move(file), cpu, options);
    if (!image.ok()) return image.status();
    images.push_back(*std::move(image));
  }
  return BinaryProgram::Create(std::move(images), std::move(objects.warnings),
                               cpu, options, filter);
}

absl::StatusOr<std::unique_ptr<Program>> ReadMachineCode(
    std::string_view bytes, const Cpu& cpu, const InputOptions& options,
    const FunctionFilter& filter) {
  Images images;
  images.push_back(ObjectImage::OfBytes(bytes, cpu, options));
  return BinaryProgram::Create(std::move(images), {}, cpu, options, filter);
}

}  // namespace mca
