#include "mca/input/flow/image.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DataExtractor.h"
#include "mca/isa/machine_instruction.h"

namespace mca {

const Function* Image::FunctionAt(Location location) const {
  const auto after =
      std::ranges::upper_bound(functions_, location, {}, &Function::begin);
  return after != functions_.begin() && after[-1].Contains(location)
             ? &after[-1]
             : nullptr;
}

bool IsConstantSection(llvm::StringRef name) {
  name = name.ltrim("._");
  return name.starts_with("data.rel.ro") ||
         !(name.starts_with("data") || name.starts_with("sdata") ||
           name.contains("bss"));
}

uint64_t NumberIn(std::string_view data, unsigned bytes, bool is_signed,
                  bool is_little_endian) {
  const llvm::DataExtractor extractor(data, is_little_endian, bytes);
  uint64_t offset = 0;
  return is_signed ? extractor.getSigned(&offset, bytes)
                   : extractor.getUnsigned(&offset, bytes);
}

}  // namespace mca
