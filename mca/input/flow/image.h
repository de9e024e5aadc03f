// The one form in which assembly, binaries and listings reach the search for
// functions, loops and paths.

#ifndef MCA_INPUT_FLOW_IMAGE_H_
#define MCA_INPUT_FLOW_IMAGE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "mca/cpu/decoder.h"
#include "mca/input/program.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

// Where the made-up locations start: a range for each section, and one for the
// symbols that lie elsewhere.
constexpr Location SectionLocation(uint64_t index) { return (index + 1) << 40; }
constexpr Location ForeignLocation(uint64_t index) {
  return (uint64_t{1} << 61) + (index << 33) + (uint64_t{1} << 32);
}

class Image;

struct Function {
  bool Contains(Location location) const {
    return location - begin < end - begin;
  }

  std::string_view symbol;  // Empty if it has none.
  Location begin = 0;
  Location end = 0;
  CodeState state = 0;  // At its start.
  // It only chooses the function that its symbol stands for, as an IFUNC does.
  bool is_resolver = false;
  // Nothing said where it starts or ends, so it may be several.
  bool is_leftover = false;
  bool is_stubs = false;  // The linker's, which lead to other functions.
};

enum class Content : uint8_t {
  kCode,
  kPadding,
  kData,
  kInvalid,
  kOmitted,  // From a text, which goes on after it.
};

// What one thread needs to fetch instructions.
struct Fetcher {
  Decoder& decoder;
  MachineInstruction buffer;
  size_t hint = 0;  // For the image to find the next one quickly.
};

struct Fetched {
  Content content = Content::kData;
  uint64_t size = 0;  // 0 outside all code.
  // Null for data and invalid bytes. It is valid until the next fetch.
  const MachineInstruction* instruction = nullptr;
};

// A program's code and constants. Threads can share it.
class Image {
 public:
  virtual ~Image() = default;

  // By location, without overlap.
  std::span<const Function> functions() const { return functions_; }
  const Function* FunctionAt(Location location) const;

  virtual Fetched Fetch(Location location, CodeState state,
                        Fetcher& fetcher) const = 0;
  // A number among the data, with any relocation applied.
  virtual std::optional<uint64_t> Read(Location /*location*/,
                                       unsigned /*bytes*/,
                                       bool /*is_signed*/) const {
    return std::nullopt;
  }
  // Whether the running program cannot change it.
  virtual bool IsConstant(Location /*location*/) const { return true; }
  // The name of a function that lies elsewhere, or nothing.
  virtual std::string_view ForeignNameAt(Location /*location*/) const {
    return "";
  }
  // Of a linked program, where the code has its final addresses: where its
  // global offset table starts, or 0 if it has none.
  virtual std::optional<Location> OffsetTable() const { return std::nullopt; }
  // Arithmetic on 32-bit addresses wraps.
  virtual Location Wrap(uint64_t value) const { return value; }

  // As a note words it: "0xc0" or "line 4".
  virtual std::string PositionOf(Location location) const = 0;
  // What InputOptions::at names, if there is such a place.
  virtual std::optional<Location> LocationOf(
      uint64_t at, const Function& function) const = 0;
  // For byte markers; empty where the reader finds those itself.
  virtual std::string_view BytesOf(const Function& /*function*/) const {
    return "";
  }
  // The name of one without a symbol.
  virtual std::string NameOfUnnamed(const Function& /*function*/) const {
    return "";
  }
  // Adds what only the reader knows, such as source lines.
  virtual void Complete(Region& /*region*/) const {}

 protected:
  std::vector<Function>& mutable_functions() { return functions_; }

 private:
  std::vector<Function> functions_;
};

// Whether the running program cannot change a section of this name.
bool IsConstantSection(llvm::StringRef name);

// The first `bytes` of `data` as a number.
uint64_t NumberIn(std::string_view data, unsigned bytes, bool is_signed,
                  bool is_little_endian);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_IMAGE_H_
