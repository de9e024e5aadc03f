#include "mca/isa/spelling.h"

#include <string_view>

namespace mca {

std::string_view OperationOf(std::string_view text) {
  const std::string_view mnemonic = text.substr(0, text.find_first_of(" \t"));
  for (const std::string_view stem : {"add", "sub", "mla", "mls"}) {
    if (mnemonic.find(stem) != std::string_view::npos) return "add";
  }
  return mnemonic;
}

}  // namespace mca
