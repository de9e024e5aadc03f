// The instruction sets, and how to tell which one a file is for.

#ifndef MCA_ISA_REGISTRY_H_
#define MCA_ISA_REGISTRY_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/TargetParser/Triple.h"
#include "mca/isa/instruction_set.h"
#include "mca/target/target.h"

namespace mca {

// `target` must outlive the result.
std::unique_ptr<const InstructionSet> MakeInstructionSet(const Target& target);

// What a file says about the machine that it is for. All of it is optional.
struct FileTarget {
  std::string triple;
  llvm::Triple::ObjectFormatType format = llvm::Triple::UnknownObjectFormat;
  std::string features;
  // Options that name another instruction set are then an error.
  bool is_certain = false;
};

// From an object's triple and, only where they decide how its code is decoded,
// its features.
FileTarget TargetOfObject(const llvm::Triple& triple,
                          absl::FunctionRef<std::string()> features);

// The architecture that a listing's header or a compiler's directives name, or
// nothing.
std::string_view DeclaredArchitecture(llvm::StringRef head);

// The architecture whose registers the text seems to name, or nothing.
std::string_view GuessArchitecture(llvm::StringRef text);

}  // namespace mca

#endif  // MCA_ISA_REGISTRY_H_
